description: The STS Benchmark, machine-translated to Spanish
run: fast
scale: [0, 5]
language: spanish
train: [stsb_es/train]
sets:
  test: {dev: stsb_es/dev, test: stsb_es/test}

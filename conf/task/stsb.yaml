description: The STS Benchmark
run: fast
scale: [0, 5]
train: [stsb/train]
sets:
  test: {dev: stsb/dev, test: stsb/test}

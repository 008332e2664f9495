description: Bundled, model-labelled pairs; needs no download
run: demo
scale: [1, 5]
train: [demo/train]
sets:
  test: demo/test

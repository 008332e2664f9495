description: JSTS, Japanese captions; trains on its validation set
run: fast
scale: [0, 5]
language: japanese
train: [jsts/valid]
sets:
  test: jsts/test

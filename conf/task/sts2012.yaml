description: SemEval 2012 task 6
run: fast
scale: [0, 5]
train: [sts2012/MSRpar.train, sts2012/MSRvid.train, sts2012/SMTeuroparl.train]
sets:
  MSRpar: sts2012/MSRpar.test
  MSRvid: sts2012/MSRvid.test
  OnWN: sts2012/OnWN
  SMTeuroparl: sts2012/SMTeuroparl.test
  SMTnews: sts2012/SMTnews

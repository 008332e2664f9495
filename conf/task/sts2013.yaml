description: "*SEM 2013, without its SMT set, which is not public"
run: fast
scale: [0, 5]
train:
  - sts2012/MSRpar.test
  - sts2012/MSRpar.train
  - sts2012/OnWN
  - sts2012/SMTeuroparl.test
  - sts2012/SMTeuroparl.train
  - sts2012/SMTnews
  - sts2012/MSRvid.train
  - sts2012/MSRvid.test
sets:
  FNWN: sts2013/FNWN
  OnWN: sts2013/OnWN
  headlines: sts2013/headlines

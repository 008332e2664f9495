description: SemEval 2014 task 10, Spanish, trained on the English data of earlier years
run: run1
scale: [0, 4]
language: spanish
train_language: english
train:
  - sts2012/MSRpar.test
  - sts2012/MSRpar.train
  - sts2012/OnWN
  - sts2012/SMTeuroparl.test
  - sts2012/SMTeuroparl.train
  - sts2012/SMTnews
  - sts2012/MSRvid.train
  - sts2012/MSRvid.test
  - sts2013/FNWN
  - sts2013/OnWN
  - sts2013/headlines
sets:
  wikipedia: sts2014_es/wikipedia
  news: sts2014_es/news

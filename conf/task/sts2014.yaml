description: SemEval 2014 task 10, English
run: run1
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
  - sts2013/FNWN
  - sts2013/OnWN
  - sts2013/headlines
sets:
  OnWN: sts2014/OnWN
  deft-forum: sts2014/deft-forum
  deft-news: sts2014/deft-news
  headlines: sts2014/headlines
  images: sts2014/images
  tweet-news: sts2014/tweet-news

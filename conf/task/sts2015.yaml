description: SemEval 2015 task 2, English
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
  - sts2013/FNWN
  - sts2013/OnWN
  - sts2013/headlines
  - sts2014/OnWN
  - sts2014/deft-forum
  - sts2014/deft-news
  - sts2014/headlines
  - sts2014/images
  - sts2014/tweet-news
sets:
  answers-forums: sts2015/answers-forums
  answers-students: sts2015/answers-students
  belief: sts2015/belief
  headlines: sts2015/headlines
  images: sts2015/images

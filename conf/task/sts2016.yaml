description: SemEval 2016 task 1, English
run: s1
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
  - sts2015/answers-forums
  - sts2015/answers-students
  - sts2015/belief
  - sts2015/headlines
  - sts2015/images
sets:
  answer-answer: sts2016/answer-answer
  headlines: sts2016/headlines
  plagiarism: sts2016/plagiarism
  postediting: sts2016/postediting
  question-question: sts2016/question-question

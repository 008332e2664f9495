description: The seven sets of papers on sentence embeddings, each year's pairs pooled
model: default
run: fast
scale: [0, 5]
metrics: [spearman]
mean: sets
sets:
  STS12: [sts2012/MSRpar.test, sts2012/MSRvid.test, sts2012/OnWN, sts2012/SMTeuroparl.test, sts2012/SMTnews]
  STS13: [sts2013/FNWN, sts2013/OnWN, sts2013/headlines]
  STS14: [sts2014/OnWN, sts2014/deft-forum, sts2014/deft-news, sts2014/headlines, sts2014/images, sts2014/tweet-news]
  STS15: [sts2015/answers-forums, sts2015/answers-students, sts2015/belief, sts2015/headlines, sts2015/images]
  STS16: [sts2016/answer-answer, sts2016/headlines, sts2016/plagiarism, sts2016/postediting, sts2016/question-question]
  STS-B: stsb/test
  SICK-R: sick/test

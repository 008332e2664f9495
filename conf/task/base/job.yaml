# What the tasks of the jobs share. See docs/evaluating.md.
model: default
run: fast
scale: [0, 1]
mean: sets
train: # for a run; a model is evaluated as it is
  - sts2012/OnWN
  - sts2012/SMTnews
  - sts2013/OnWN
  - sts2013/headlines
  - sts2014/deft-forum
  - sts2014/deft-news
  - sts2014/images
  - sts2014/tweet-news
  - sts2015/answers-forums
  - sts2015/belief
  - sts2016/postediting
  - sts2016/question-question

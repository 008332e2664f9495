sts2012/MSRpar.test: {reader: delimited, files: [sts2012/MSRpar.test.tsv], scale: [0, 5]}
sts2012/MSRpar.train: {reader: delimited, files: [sts2012/MSRpar.train.tsv], scale: [0, 5]}
sts2012/OnWN: {reader: delimited, files: [sts2012/OnWN.test.tsv], scale: [0, 5]}
sts2012/SMTeuroparl.test: {reader: delimited, files: [sts2012/SMTeuroparl.test.tsv], scale: [0, 5]}
sts2012/SMTeuroparl.train: {reader: delimited, files: [sts2012/SMTeuroparl.train.tsv], scale: [0, 5]}
sts2012/SMTnews: {reader: delimited, files: [sts2012/SMTnews.test.tsv], scale: [0, 5]}
sts2012/MSRvid.train:
  reader: delimited
  files: [sts2012-msrvid/train/STS.input.MSRvid.txt, sts2012-msrvid/train/STS.gs.MSRvid.txt]
  scale: [0, 5]
  options: {texts: [0, 1], widths: [2]}
sts2012/MSRvid.test:
  reader: delimited
  files: [sts2012-msrvid/test/STS.input.MSRvid.txt, sts2012-msrvid/test/STS.gs.MSRvid.txt]
  scale: [0, 5]
  options: {texts: [0, 1], widths: [2]}
sts2013/FNWN: {reader: delimited, files: [sts2013/FNWN.test.tsv], scale: [0, 5]}
sts2013/OnWN: {reader: delimited, files: [sts2013/OnWN.test.tsv], scale: [0, 5]}
sts2013/headlines: {reader: delimited, files: [sts2013/headlines.test.tsv], scale: [0, 5]}
sts2014/OnWN: {reader: delimited, files: [sts2014/OnWN.test.tsv], scale: [0, 5]}
sts2014/deft-forum: {reader: delimited, files: [sts2014/deft-forum.test.tsv], scale: [0, 5]}
sts2014/deft-news: {reader: delimited, files: [sts2014/deft-news.test.tsv], scale: [0, 5]}
sts2014/headlines: {reader: delimited, files: [sts2014/headlines.test.tsv], scale: [0, 5]}
sts2014/images: {reader: delimited, files: [sts2014/images.test.tsv], scale: [0, 5]}
sts2014/tweet-news: {reader: delimited, files: [sts2014/tweet-news.test.tsv], scale: [0, 5]}
sts2015/answers-forums: {reader: delimited, files: [sts2015/answers-forums.test.tsv], scale: [0, 5]}
sts2015/answers-students: {reader: delimited, files: [sts2015/answers-students.test.tsv], scale: [0, 5]}
sts2015/belief: {reader: delimited, files: [sts2015/belief.test.tsv], scale: [0, 5]}
sts2015/headlines: {reader: delimited, files: [sts2015/headlines.test.tsv], scale: [0, 5]}
sts2015/images: {reader: delimited, files: [sts2015/images.test.tsv], scale: [0, 5]}
sts2016/answer-answer: {reader: delimited, files: [sts2016/answer-answer.test.tsv], scale: [0, 5]}
sts2016/headlines: {reader: delimited, files: [sts2016/headlines.test.tsv], scale: [0, 5]}
sts2016/plagiarism: {reader: delimited, files: [sts2016/plagiarism.test.tsv], scale: [0, 5]}
sts2016/postediting: {reader: delimited, files: [sts2016/postediting.test.tsv], scale: [0, 5]}
sts2016/question-question: {reader: delimited, files: [sts2016/question-question.test.tsv], scale: [0, 5]}
sts2014_es/wikipedia:
  reader: delimited
  files: [sts2014-es/STS.input.wikipedia.txt, sts2014-es/STS.gs.wikipedia.txt]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [2]}
sts2014_es/news:
  reader: delimited
  files: [sts2014-es/STS.input.news.txt, sts2014-es/STS.gs.news.txt]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [2]}

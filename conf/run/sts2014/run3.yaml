# Run2 with ESA, POS and WN.
base: sts2014/run2
features:
  esa: {of: {p: 1.0}}
  pos: {p: 1.0}
  wn: {refit: true}
paper:
  deft-forum: {pearson: 0.4607}
  deft-news: {pearson: 0.7216}
  headlines: {pearson: 0.7605}
  images: {pearson: 0.7782}
  OnWN: {pearson: 0.8426}
  tweet-news: {pearson: 0.6583}
  mean: {pearson: 0.7209}

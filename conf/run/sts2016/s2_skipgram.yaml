# S2 with word vectors that, like the paper's, were learnt from plain text alone.
base: sts2016/s2
features: [align, skipgram, twe]

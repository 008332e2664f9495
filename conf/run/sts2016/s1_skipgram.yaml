# S1 with word vectors that, like the paper's, were learnt from plain text alone: the skip-gram
# vectors of TWE's corpus, in place of WordLlama's, which have also learnt from labelled pairs.
base: sts2016/s1
features: [align, skipgram, twe, constituents]

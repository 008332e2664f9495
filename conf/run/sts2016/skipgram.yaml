# Vector-Sim1 with word vectors that, like the paper's, were learnt from plain text alone.
base: sts2016/vectors
features: [skipgram]

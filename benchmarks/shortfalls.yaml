# A note on each run that has a figure more than 0.02 below its paper's. Name only causes that are tested.
clss/run1: On sentence2phrase the score is a fixed formula with the authors' parameters; run2 learns from the same counts, and is level with the paper. For phrase2word, see run2.
clss/run2: The paper does not name its coefficient or learner for phrase2word, and with 500 pairs the standard error is about 0.04.
sts2014/run1: The refitted parameters are not the cause. With the authors' values deft-forum is lower still, and images gains less than a third of its gap. The cause is not known.
sts2014/run1_printed: The cause is not known. Table 9's columns had to be [read in another order](unal.md#departures-from-the-paper).
sts2014/run2: The cause is not known. Its word similarity's parameters are refitted, and differ from the authors'.
sts2014/run3: The cause is not known. Its tagger and its choice of word senses are not the paper's.
sts2014_es/run1_printed: The printed values do not reproduce the paper. The same formula with refitted values, run1, does.
sts2014_es/run3: The same features with a linear learner, run2, are within 0.02 of the paper on wikipedia. Other training sets, and the ratios alone, did no better on validation data.
sts2016/s1_skipgram: &corpus Its vectors come from 3 million words, where the paper's had 2.8 billion, and about one word in twenty has none. With WordLlama's vectors the same run is ahead.
sts2016/skipgram: *corpus
sts2016/twe: The default topical vectors come from 3 million words, a small sample of Wikipedia. Whether more would close the gap is not tested; `stsframe train-twe` takes a whole dump.

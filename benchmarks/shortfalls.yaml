# Why a figure is more than 0.02 below its paper's: "task/run set", and the likely cause.
clss/run1 sentence2phrase: The overlap coefficient is used raw, with parameters that the authors fitted to their own tokens and idf. Run2 learns from the same cardinalities, and is level with the paper.
clss/run1 phrase2word: &slang Many phrases are idioms or slang, so the score rests on the few words that WordNet's definitions share. The paper does not name its coefficient or learner here, and with 500 pairs the standard error is about 0.04.
clss/run1 mean: It follows from the two levels above.
clss/run2 phrase2word: *slang
sts2014/run1 deft-forum: The hill climb runs on other sources (captions and definitions), and stops at another optimum than the authors' did.
sts2014/run1 images: The hill climb stops at another optimum than the authors' did. `run=run1_printed` has their values.
sts2014/run2 headlines: &trees The word similarity's parameters are refitted, and differ from the authors'. Trees that see absolute cardinalities carry the training set's lengths and idf over to the test set.
sts2014/run2 images: *trees
sts2014/run3 deft-forum: &unlike The training sets are unlike the test set, so the trees' splits, over some 200 features from another tagger, carry over by chance.
sts2014/run3 tweet-news: *unlike
sts2014_es/run3 wikipedia: The sentences are long, and many are only loosely related. The long English training pairs are nearly all rated high, and trees cannot extrapolate as run2's line does. Other training sets, and the ratios alone, did no better on validation data.
sts2014_es/run3 mean: It follows from wikipedia.
sts2016/twe answer-answer: &corpus The default topical vectors come from 3 million words, a small sample of Wikipedia. `stsframe train-twe` takes a whole dump.
sts2016/twe plagiarism: *corpus
sts2016/twe postediting: *corpus

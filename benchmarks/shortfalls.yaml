# Why a figure is more than 0.02 below its paper's: "task/run set", and the likely cause.
clss/run1 sentence2phrase: The score is a fixed formula, with parameters that the authors fitted to their own tokenizer and word weights. Run2 learns from the same counts, and is level with the paper.
clss/run1 phrase2word: &slang Many phrases are idioms or slang, so the score rests on the few words that WordNet's definitions share. The paper does not name its coefficient or learner here, and with 500 pairs the standard error is about 0.04.
clss/run1 mean: It follows from the two levels above.
clss/run2 phrase2word: *slang
sts2014/run1 deft-forum: The search for the best parameters runs on other sources (captions and definitions), and ends at other values than the authors' did.
sts2014/run1 images: The search for the best parameters ends at other values than the authors' did. `run=run1_printed` has their values.
sts2014/run2 headlines: &trees The word similarity's parameters are refitted, and differ from the authors'. The trees split on absolute word counts, so they carry the training set's text lengths and word weights over to the test set.
sts2014/run2 images: *trees
sts2014/run3 deft-forum: &unlike The training sets are unlike the test set, so the trees' splits, over some 200 features from another tagger, hold there only by chance.
sts2014/run3 tweet-news: *unlike
sts2014_es/run3 wikipedia: The sentences are long, and many are only loosely related. The long English training pairs are nearly all rated high, and trees cannot extrapolate as run2's line does. Other training sets, and the ratios alone, did no better on validation data.
sts2014_es/run3 mean: It follows from wikipedia.
sts2016/twe answer-answer: &corpus The default topical vectors come from 3 million words, a small sample of Wikipedia. `stsframe train-twe` takes a whole dump.
sts2016/twe headlines: *corpus
sts2016/twe postediting: *corpus
sts2016/s1_skipgram question-question: These skip-gram vectors come from only 3 million words of Wikipedia, and about one word in twenty has none.

description: SemEval 2014 task 3, cross-level similarity
run: run1
scale: [0, 4]
sets:
  paragraph2sentence: {train: [clss/paragraph2sentence.train], test: clss/paragraph2sentence.test}
  sentence2phrase: {train: [clss/sentence2phrase.train], test: clss/sentence2phrase.test}
  phrase2word: {train: [clss/phrase2word.train], test: clss/phrase2word.test}
  word2sense: {train: [clss/word2sense.train], test: clss/word2sense.test}

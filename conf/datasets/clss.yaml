clss/paragraph2sentence.train:
  reader: delimited
  files: [clss2014/paragraph2sentence.train.input.tsv, clss2014/paragraph2sentence.train.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [3]}
clss/paragraph2sentence.test:
  reader: delimited
  files: [clss2014/paragraph2sentence.test.input.tsv, clss2014/paragraph2sentence.test.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [3]}
clss/sentence2phrase.train:
  reader: delimited
  files: [clss2014/sentence2phrase.train.input.tsv, clss2014/sentence2phrase.train.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [3]}
clss/sentence2phrase.test:
  reader: delimited
  files: [clss2014/sentence2phrase.test.input.tsv, clss2014/sentence2phrase.test.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [3]}
clss/phrase2word.train:
  reader: delimited
  files: [clss2014/phrase2word.train.input.tsv, clss2014/phrase2word.train.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [3]}
clss/phrase2word.test:
  reader: delimited
  files: [clss2014/phrase2word.test.input.tsv, clss2014/phrase2word.test.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [3]}
clss/word2sense.train:
  reader: delimited
  files: [clss2014/word2sense.train.input.tsv, clss2014/word2sense.train.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [4]}
clss/word2sense.test:
  reader: delimited
  files: [clss2014/word2sense.test.input.tsv, clss2014/word2sense.test.gs.tsv]
  scale: [0, 4]
  options: {texts: [0, 1], widths: [4]}

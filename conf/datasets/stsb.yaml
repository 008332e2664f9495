stsb/train:
  reader: delimited
  files: [stsbenchmark/sts-train.csv]
  scale: [0, 5]
  options: {texts: [5, 6], score: 4, widths: [7, 9]}
stsb/dev:
  reader: delimited
  files: [stsbenchmark/sts-dev.csv]
  scale: [0, 5]
  options: {texts: [5, 6], score: 4, widths: [7, 9]}
stsb/test:
  reader: delimited
  files: [stsbenchmark/sts-test.csv]
  scale: [0, 5]
  options: {texts: [5, 6], score: 4, widths: [7, 9]}
stsb_es/train:
  reader: delimited
  files: [stsb-es/stsb-es-train.csv]
  scale: [0, 5]
  options: {texts: [0, 1], score: 2, separator: ","}
stsb_es/dev:
  reader: delimited
  files: [stsb-es/stsb-es-dev.csv]
  scale: [0, 5]
  options: {texts: [0, 1], score: 2, separator: ","}
stsb_es/test:
  reader: delimited
  files: [stsb-es/stsb-es-test.csv]
  scale: [0, 5]
  options: {texts: [0, 1], score: 2, separator: ","}

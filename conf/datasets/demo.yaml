# Model-written and model-labelled pairs, in SICK's format.
demo/train: {reader: sick, files: [datasets/demo.train.tsv], scale: [1, 5]}
demo/test: {reader: sick, files: [datasets/demo.test.tsv], scale: [1, 5]}

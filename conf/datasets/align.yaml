align/msr.dev: {reader: alignments, files: [align-msr-rte2/RTE2_dev_M.align.json]}
align/msr.test: {reader: alignments, files: [align-msr-rte2/RTE2_test_M.align.json]}
align/edinburgh.train: {reader: alignments, files: [align-edinburgh/gold.train.sure.json]}
align/edinburgh.test: {reader: alignments, files: [align-edinburgh/gold.test.sure.json]}

records/amazon_google.train:
  reader: record_pairs
  files: [magellan/amazon_google/tableA.csv, magellan/amazon_google/tableB.csv, magellan/amazon_google/train.csv]
records/amazon_google.valid:
  reader: record_pairs
  files: [magellan/amazon_google/tableA.csv, magellan/amazon_google/tableB.csv, magellan/amazon_google/valid.csv]
records/amazon_google.test:
  reader: record_pairs
  files: [magellan/amazon_google/tableA.csv, magellan/amazon_google/tableB.csv, magellan/amazon_google/test.csv]
records/dblp_acm.train:
  reader: record_pairs
  files: [magellan/dblp_acm/tableA.csv, magellan/dblp_acm/tableB.csv, magellan/dblp_acm/train.csv]
records/dblp_acm.valid:
  reader: record_pairs
  files: [magellan/dblp_acm/tableA.csv, magellan/dblp_acm/tableB.csv, magellan/dblp_acm/valid.csv]
records/dblp_acm.test:
  reader: record_pairs
  files: [magellan/dblp_acm/tableA.csv, magellan/dblp_acm/tableB.csv, magellan/dblp_acm/test.csv]
records/beer.train:
  reader: record_pairs
  files: [magellan/beer/tableA.csv, magellan/beer/tableB.csv, magellan/beer/train.csv]
records/beer.valid:
  reader: record_pairs
  files: [magellan/beer/tableA.csv, magellan/beer/tableB.csv, magellan/beer/valid.csv]
records/beer.test:
  reader: record_pairs
  files: [magellan/beer/tableA.csv, magellan/beer/tableB.csv, magellan/beer/test.csv]

description: Whether two records are one, on Magellan's labelled pairs
run: trained
scale: [0, 1]
sets:
  amazon_google:
    train: [records/amazon_google.train]
    dev: records/amazon_google.valid
    test: records/amazon_google.test
  dblp_acm:
    train: [records/dblp_acm.train]
    dev: records/dblp_acm.valid
    test: records/dblp_acm.test
  beer:
    train: [records/beer.train]
    dev: records/beer.valid
    test: records/beer.test

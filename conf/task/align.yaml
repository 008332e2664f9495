description: Word alignment against sure links
run: sultan
sets:
  msr: {dev: align/msr.dev, test: align/msr.test}
  edinburgh: {dev: align/edinburgh.train, test: align/edinburgh.test}

# The logistic model alone.
base: records
learner: {pull: 2.0, most_examples: 100000}
drop_overlap: true
sets:
  amazon_google: {features: {fields: {fields: [title, manufacturer, price]}}}
  dblp_acm: {features: {fields: {fields: [title, authors, venue, year]}}}
  beer: {features: {fields: {fields: [Beer_Name, Brew_Factory_Name, Style, ABV]}}}

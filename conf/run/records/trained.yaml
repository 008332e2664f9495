# For thousands of labelled pairs of records, or for graded scores.
features:
  fields: {name: taught_fields}
learner:
  name: blend
  weight: 0.6
  first: {name: evidence, pull: 2.0, most_examples: 100000}
  second: {name: lightgbm, trees: 200, leaves: 12, column_fraction: 0.4}
drop_overlap: true
sets:
  amazon_google: {features: {fields: {fields: [title, manufacturer, price]}}}
  dblp_acm: {features: {fields: {fields: [title, authors, venue, year]}}}
  beer: {features: {fields: {fields: [Beer_Name, Brew_Factory_Name, Style, ABV]}}}

# What `--fields` uses where there are no labels: see docs/guides/records.md.
features:
  fields: {name: fields}
learner: {name: evidence}

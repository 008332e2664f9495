# A logistic model of pairs of records, on which the runs of task=records build.
features:
  fields: {name: fields}
learner: {name: evidence}

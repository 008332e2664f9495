# The fast model's chance, corrected by an inference model: see docs/guides/support.md.
base: support/fast
features:
  grounding: null
  words: {name: model_odds, model: support/fast}
  inference: {name: inference}
learner: {name: corrected, shift: 0.4, learner: {name: logistic}} # the shift was chosen on task.split=dev
train: # without the sets of entailment, which are like those that the network learnt from
  - support/answers
  - support/answers
  - support/answers
  - {name: support/withheld, sample: 350}
  - {name: support/foolmetwice, sample: 300}
  - {name: support/wikipedia, sample: 250}
  - {name: support/demetr_flores, sample: 300}
  - {name: support/begin, sample: 200}
  - {name: support/halueval, sample: 120}

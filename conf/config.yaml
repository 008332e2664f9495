# The top-level settings of an experiment. See docs/configuration.md.
defaults:
  - override hydra/job_logging: none
  - override hydra/hydra_logging: none
  - _self_

task: demo
run: null # the task's own default
model: null # evaluate this shipped or saved model, in place of training a run
language: null # the task's own
seed: 1
folds: null # a number, or `sets`: validate on the training data instead of testing
train_size: null # a number of pairs, or a share: train on a seeded sample
metrics: null # the task's own, or else those that suit its gold
ablation: false # also run without each feature set, and with each alone
save_features: false # also write the feature matrix
cache: true # keep analyses and features on disk
accept_terms: false # accept Microsoft Research's terms, to download its data

hydra:
  output_subdir: null # a run writes its own config.yaml once it has succeeded
  run:
    dir: outputs/${now:%Y-%m-%d}/${now:%H-%M-%S-%f}
  sweep:
    dir: multirun/${now:%Y-%m-%d}/${now:%H-%M-%S-%f}

description: SemEval 2014 task 1, relatedness and entailment
run: run1
scale: [1, 5]
train: [sick/train, sick/trial]
sets:
  test: {dev: sick/trial, test: sick/test}
reports: [sick_submission, entailment_errors]

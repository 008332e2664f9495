description: Claims, summaries and answers that their source bears out or not
base: job
job: support
metrics: [auc, balanced_accuracy, calibration_error]
own: {reader: table, files: [file], options: [target, columns, group], fixed: {kind: yes-no, claims: true}}

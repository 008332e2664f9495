description: Pairs that are the same or not, near twins above all
base: job
job: sameness
metrics: [auc, score_auc, right_merges, wrong_merges, calibration_error]
own: {reader: table, files: [file], options: [target, columns, group], fixed: {kind: yes-no}}

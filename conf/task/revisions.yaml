description: Revisions that change the meaning or only the words
base: job
job: revisions
metrics: [auc, changes_hidden, rewordings_reported]
own: {reader: table, files: [file], options: [target, columns, group], fixed: {kind: yes-no}}

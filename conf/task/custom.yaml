description: Your own file; needs task.file=FILE and task.target=COLUMN
run: fast
records_run: records/trained
fields: null # for records: the columns left_A and right_A, and so on, for each field A
file: ???
target: ???
test: null # a second file to test on; without it, the run is cross-validated
columns: null
kind: null
group: null # a column: rows that agree in it share a fold, and are resampled together
sheet: null
encoding: null
encoding_errors: null
separator: null
header: null
train:
  - reader: table
    files: ["${task.file}"]
    options: &options
      target: ${task.target}
      columns: ${task.columns}
      kind: ${task.kind}
      fields: ${task.fields}
      group: ${task.group}
      sheet: ${task.sheet}
      encoding: ${task.encoding}
      encoding_errors: ${task.encoding_errors}
      separator: ${task.separator}
      header: ${task.header}
sets:
  test:
    reader: table
    files: ["${task.test}"]
    options: *options

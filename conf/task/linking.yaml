description: Deduplicating and linking whole tables, also with few duplicates and with none
base: job
job: linking
metrics: [f1, precision, recall, bcubed_f1, bcubed_precision, bcubed_recall, wrongly_marked]
own: {reader: entities, files: [file, right, gold], options: [entity, id, fields]}
forms: [whole, few, none]

description: Names, products and questions against a collection, some with no partner
base: job
job: lookup
metrics: [top1, mrr, ndcg, right_served, wrong_hits, calibration_error]
own: {reader: entities, files: [file, right, gold], options: [entity, id, fields]}

# A source and a claim, which it bears out (1) or not (0). docs/evaluating.md explains the keys.
support/summedits.dev:
  reader: labelled_pairs
  files: [summedits/summedits_ectsum.json, summedits/summedits_news.json, summedits/summedits_qmsumm.json, summedits/summedits_sales_call.json, summedits/summedits_sales_email.json, summedits/summedits_scitldr.json]
  part: dev
  options: {pairs: [{a: doc, b: summary, gold: 1, where: {label: 1, split: evaluation}}, {a: doc, b: summary, gold: 0, where: {label: 0, split: evaluation}}]}
support/wice.dev: {reader: labelled_pairs, files: [wice/dev.jsonl], part: dev, options: {pairs: [{a: evidence, b: claim, gold: 1, where: {label: supported}}, {a: evidence, b: claim, gold: 0, where: {label: partially_supported|not_supported}}], group: claim}}
support/fever_symmetric.dev: {reader: labelled_pairs, files: [fever-symmetric/fever_symmetric_dev.jsonl], part: dev, options: {pairs: [{a: evidence, b: claim, gold: 1, where: {label: SUPPORTS}}, {a: evidence, b: claim, gold: 0, where: {label: REFUTES}}], group: claim}}
support/nq301.dev: {reader: nq301, files: [nq301/NQ301_human.tsv, nq301/NQ301_text-davinci-003_zeroshot.jsonl], part: dev, options: {odd: true}}
support/summedits:
  reader: labelled_pairs
  files: [summedits/summedits_ectsum.json, summedits/summedits_news.json, summedits/summedits_qmsumm.json, summedits/summedits_sales_call.json, summedits/summedits_sales_email.json, summedits/summedits_scitldr.json]
  part: test
  options: {pairs: [{a: doc, b: summary, gold: 1, where: {label: 1, split: test}}, {a: doc, b: summary, gold: 0, where: {label: 0, split: test}}]}
support/wice: {reader: labelled_pairs, files: [wice/test.jsonl], part: test, options: {pairs: [{a: evidence, b: claim, gold: 1, where: {label: supported}}, {a: evidence, b: claim, gold: 0, where: {label: partially_supported|not_supported}}], group: claim}}
support/fever_symmetric: {reader: labelled_pairs, files: [fever-symmetric/fever_symmetric_test.jsonl], part: test, options: {pairs: [{a: evidence, b: claim, gold: 1, where: {label: SUPPORTS}}, {a: evidence, b: claim, gold: 0, where: {label: REFUTES}}], group: claim}}
support/nq301: {reader: nq301, files: [nq301/NQ301_human.tsv, nq301/NQ301_text-davinci-003_zeroshot.jsonl], part: test, options: {odd: false}}
support/factcg: {reader: labelled_pairs, files: [factcg/CG2C_doc.json], part: dev, sample: 600, options: {pairs: [{a: text_a, b: text_b, gold: 1, where: {orig_label: 1}}, {a: text_a, b: text_b, gold: 0, where: {orig_label: 0}}]}}
support/begin_topical:
  reader: labelled_pairs
  files: [begin/topicalchat/begin_dev_tc.tsv]
  part: dev
  options: {pairs: [{a: knowledge, b: response, gold: 1, where: {begin_label: Fully attributable}}, {a: knowledge, b: response, gold: 0, where: {begin_label: Not fully attributable}}], separator: "\t"}
support/begin:
  reader: labelled_pairs
  files: [begin/wow/begin_dev_wow.tsv, begin/wow/begin_test_wow.tsv, begin/cmu-dog/begin_dev_cmu.tsv]
  part: train
  permitted: true
  sample: 800
  options: {pairs: [{a: knowledge, b: response, gold: 1, where: {begin_label: Fully attributable}}, {a: knowledge, b: response, gold: 0, where: {begin_label: Not fully attributable}}], separator: "\t"}
support/foolmetwice:
  reader: labelled_pairs
  files: [foolmetwice/dev.jsonl, foolmetwice/test.jsonl]
  part: train
  permitted: true
  sample: 600
  options: {pairs: [{a: gold_evidence, b: text, gold: 1, where: {label: SUPPORTS}}, {a: gold_evidence, b: text, gold: 0, where: {label: REFUTES}}], group: wikipedia_page}
support/halueval: {reader: labelled_pairs, files: [halueval-qa/qa_one-turn_data.json, halueval-qa/qa_multi-turn_data.json], part: train, permitted: true, sample: 500, options: {pairs: [{a: knowledge, b: right_answer, gold: 1}, {a: knowledge, b: hallucinated_answer, gold: 0}]}}
support/cad_snli:
  reader: labelled_pairs
  files: [cad-snli/original/train.tsv, cad-snli/revised_premise/train.tsv, cad-snli/revised_hypothesis/train.tsv]
  part: train
  permitted: true
  options: {pairs: [{a: sentence1, b: sentence2, gold: 1, where: {gold_label: entailment}}, {a: sentence1, b: sentence2, gold: 0, where: {gold_label: neutral|contradiction}}], kind: gold_label, separator: "\t"}
support/nli_protocols:
  reader: labelled_pairs
  files: [nli-protocols/edit_premise/train.tsv]
  part: train
  permitted: true
  sample: 800
  options: {pairs: [{a: sentence1, b: sentence2, gold: 1, where: {gold_label: entailment}}, {a: sentence1, b: sentence2, gold: 0, where: {gold_label: neutral|contradiction}}], kind: gold_label, separator: "\t"}
support/negation_nli:
  reader: labelled_pairs
  files: [negation-nli/SNLI.txt, negation-nli/MNLI.txt]
  part: train
  permitted: true
  sample: 200
  options: {pairs: [{a: Text, b: Hypothesis, gold: 1, where: {gold_label: entailment}}, {a: Text, b: Hypothesis, gold: 0, where: {gold_label: neutral|contradiction}}], encoding: cp1252, separator: "\t"}
support/conjnli:
  reader: labelled_pairs
  files: [conjnli/conj_dev.tsv]
  part: train
  permitted: true
  options: {pairs: [{a: Premise, b: Hypothesis, gold: 1, where: {Label: entailment}}, {a: Premise, b: Hypothesis, gold: 0, where: {Label: neutral|contradiction}}], separator: "\t"}
support/demetr_flores:
  reader: labelled_pairs
  files: [demetr/critical_id10_numbers_replaced.json, demetr/critical_id11_gender.json, demetr/critical_id25_ne_removed.json, demetr/major_id5_pp_removed.json, demetr/critical_id6_addition.json, demetr/critical_id7_antonym.json, demetr/critical_id8_negation.json, demetr/critical_id9_ne_replaced.json]
  part: train
  permitted: true
  sample: 2600
  options:
    group: id
    kind: pert_name
    pairs:
      - {a: eng_sent, b: mt_sent, gold: 1, where: {data_source: FLORES}}
      - {a: mt_sent, b: eng_sent, gold: 1, where: {data_source: FLORES}}
      # About two edits of each sentence, by the last digit of its number.
      - {a: eng_sent, b: pert_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 10, id: '.*[01234]'}}
      - {a: eng_sent, b: pert_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 6, id: '.*[0156]'}}
      - {a: eng_sent, b: pert_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 7, id: '.*[23789]'}}
      - {a: eng_sent, b: pert_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 8, id: '.*[459]'}}
      - {a: eng_sent, b: pert_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 9, id: '.*[678]'}}
      - {a: eng_sent, b: pert_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 11, id: '.*[01]'}}
      - {a: pert_sent, b: mt_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 8, id: '.*[012]'}}
      # A source that lacks a name or a phrase of the claim.
      - {a: pert_sent, b: eng_sent, gold: 0, where: {data_source: FLORES, pert_check: true, pert_id: 25|5, id: '.*[0-4]'}}
support/withheld: {reader: withheld_evidence, files: [foolmetwice/dev.jsonl, foolmetwice/test.jsonl], part: train, permitted: true}
support/names: {reader: other_names, files: [autofj/Country/gt.csv, autofj/Monarch/gt.csv, autofj/Song/gt.csv, autofj/Venue/gt.csv], part: train, permitted: true, sample: 400}
support/wikipedia: {reader: wikipedia_claims, files: [enwiki-sample/wiki_05, enwiki-sample/wiki_50], part: train, permitted: true, sample: 1800}
support/answers: # model-written and model-labelled
  {reader: listed_claims, files: [datasets/answers.jsonl], part: train, permitted: true}
support/breaking_nli:
  reader: labelled_pairs
  files: [breaking-nli/breaking_nli_dataset.zip]
  part: train
  permitted: true
  sample: 400
  options:
    members: [data/dataset.jsonl]
    pairs:
      - {a: sentence1, b: sentence2, gold: 1, where: {gold_label: entailment}}
      - {a: sentence1, b: sentence2, gold: 0, where: {gold_label: contradiction, category: antonyms.*}}

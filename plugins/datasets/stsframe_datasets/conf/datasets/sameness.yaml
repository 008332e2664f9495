# Pairs that are the same (1) or not (0). docs/evaluating.md explains the keys.
sameness/pawsx: {reader: labelled_pairs, files: [pawsx/dev-en.tsv], part: dev, permitted: true, options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1}}, {a: a, b: b, gold: 0, where: {label: 0}}], header: [a, b, label], separator: "\t"}}
sameness/pawsx_de:
  reader: labelled_pairs
  files: [pawsx/dev-de.tsv]
  part: dev
  permitted: true
  large: true
  options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1, a: '(?!NS$).*', b: '(?!NS$).*'}}, {a: a, b: b, gold: 0, where: {label: 0, a: '(?!NS$).*', b: '(?!NS$).*'}}], header: [a, b, label], separator: "\t"}
sameness/pawsx_es:
  reader: labelled_pairs
  files: [pawsx/dev-es.tsv]
  part: dev
  permitted: true
  large: true
  options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1, a: '(?!NS$).*', b: '(?!NS$).*'}}, {a: a, b: b, gold: 0, where: {label: 0, a: '(?!NS$).*', b: '(?!NS$).*'}}], header: [a, b, label], separator: "\t"}
sameness/pawsx_fr:
  reader: labelled_pairs
  files: [pawsx/dev-fr.tsv]
  part: dev
  permitted: true
  large: true
  options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1, a: '(?!NS$).*', b: '(?!NS$).*'}}, {a: a, b: b, gold: 0, where: {label: 0, a: '(?!NS$).*', b: '(?!NS$).*'}}], header: [a, b, label], separator: "\t"}
sameness/pawsx_ja:
  reader: labelled_pairs
  files: [pawsx/dev-ja.tsv]
  part: dev
  permitted: true
  large: true
  options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1, a: '(?!NS$).*', b: '(?!NS$).*'}}, {a: a, b: b, gold: 0, where: {label: 0, a: '(?!NS$).*', b: '(?!NS$).*'}}], header: [a, b, label], separator: "\t"}
sameness/pawsx_ko:
  reader: labelled_pairs
  files: [pawsx/dev-ko.tsv]
  part: dev
  permitted: true
  large: true
  options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1, a: '(?!NS$).*', b: '(?!NS$).*'}}, {a: a, b: b, gold: 0, where: {label: 0, a: '(?!NS$).*', b: '(?!NS$).*'}}], header: [a, b, label], separator: "\t"}
sameness/pawsx_zh:
  reader: labelled_pairs
  files: [pawsx/dev-zh.tsv]
  part: dev
  permitted: true
  large: true
  options: {pairs: [{a: a, b: b, gold: 1, where: {label: 1, a: '(?!NS$).*', b: '(?!NS$).*'}}, {a: a, b: b, gold: 0, where: {label: 0, a: '(?!NS$).*', b: '(?!NS$).*'}}], header: [a, b, label], separator: "\t"}
sameness/sugarcrepe:
  reader: labelled_pairs
  files: [sugarcrepe-pp/replace_att.json, sugarcrepe-pp/replace_obj.json, sugarcrepe-pp/replace_rel.json, sugarcrepe-pp/swap_att.json, sugarcrepe-pp/swap_obj.json]
  part: dev
  permitted: true
  sample: 3000
  options: {pairs: [{a: caption, b: caption2, gold: 1}, {a: caption, b: negative_caption, gold: 0}]}
sameness/semantoneg: {reader: semantoneg, files: [semantoneg/SemAntoNeg_v1.0.json], part: dev, permitted: true, sample: 1500}
sameness/breaking_nli:
  reader: labelled_pairs
  files: [breaking-nli/breaking_nli_dataset.zip]
  part: dev
  permitted: true
  sample: 3000
  options: {pairs: [{a: sentence1, b: sentence2, gold: 1, where: {gold_label: entailment, category: synonyms}}, {a: sentence1, b: sentence2, gold: 0, where: {gold_label: contradiction}}], members: [data/dataset.jsonl], kind: category}
sameness/demetr_flores:
  reader: labelled_pairs
  files: [demetr/critical_id10_numbers_replaced.json, demetr/critical_id11_gender.json, demetr/critical_id21_adj_adv_removed.json, demetr/critical_id22_verb_removed.json, demetr/critical_id23_noun_removed.json, demetr/critical_id24_subj_removed.json, demetr/critical_id25_ne_removed.json, demetr/critical_id6_addition.json, demetr/critical_id7_antonym.json, demetr/critical_id8_negation.json, demetr/critical_id9_ne_replaced.json, demetr/major_id17_tense.json, demetr/major_id3_hypernym.json, demetr/major_id5_pp_removed.json, demetr/minor_id26_misspelled.json, demetr/minor_id27_char_removed.json, demetr/minor_id28_final_punc_removed.json, demetr/minor_id29_punc_addition.json, demetr/minor_id30_tokenized.json, demetr/minor_id31_full_lower.json, demetr/minor_id32_first_lower.json]
  part: dev
  permitted: true
  sample: 3000
  options: {pairs: [{a: eng_sent, b: mt_sent, gold: 1, where: {data_source: FLORES}}, {a: mt_sent, b: pert_sent, gold: 0, where: {severity: critical, data_source: FLORES, pert_check: 'True'}}, {a: eng_sent, b: pert_sent, gold: 0, where: {severity: critical, data_source: FLORES, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 0, where: {pert_id: 3|5|17, data_source: FLORES, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 1, where: {pert_id: 26|27|28|29|30|31|32, data_source: FLORES, pert_check: 'True'}}], group: id, kind: pert_name}
sameness/demetr_wmt:
  reader: labelled_pairs
  files: [demetr/critical_id10_numbers_replaced.json, demetr/critical_id11_gender.json, demetr/critical_id21_adj_adv_removed.json, demetr/critical_id22_verb_removed.json, demetr/critical_id23_noun_removed.json, demetr/critical_id24_subj_removed.json, demetr/critical_id25_ne_removed.json, demetr/critical_id6_addition.json, demetr/critical_id7_antonym.json, demetr/critical_id8_negation.json, demetr/critical_id9_ne_replaced.json, demetr/major_id17_tense.json, demetr/major_id3_hypernym.json, demetr/major_id5_pp_removed.json, demetr/minor_id26_misspelled.json, demetr/minor_id27_char_removed.json, demetr/minor_id28_final_punc_removed.json, demetr/minor_id29_punc_addition.json, demetr/minor_id30_tokenized.json, demetr/minor_id31_full_lower.json, demetr/minor_id32_first_lower.json]
  part: test
  sample: 3000
  options: {pairs: [{a: eng_sent, b: mt_sent, gold: 1, where: {data_source: WMT}}, {a: mt_sent, b: pert_sent, gold: 0, where: {severity: critical, data_source: WMT, pert_check: 'True'}}, {a: eng_sent, b: pert_sent, gold: 0, where: {severity: critical, data_source: WMT, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 0, where: {pert_id: 3|5|17, data_source: WMT, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 1, where: {pert_id: 26|27|28|29|30|31|32, data_source: WMT, pert_check: 'True'}}], group: id, kind: pert_name}
sameness/condaqa: {reader: labelled_pairs, files: [condaqa/condaqa_dev.json], part: dev, permitted: true, options: {pairs: [{a: original passage, b: sentence1, gold: 1, where: {PassageEditID: 1}}, {a: original passage, b: sentence1, gold: 0, where: {PassageEditID: 2|3}}]}}
sameness/gptcache: {reader: labelled_pairs, files: [gptcache-mock/mock_data.json], part: train, permitted: true, options: {pairs: [{a: origin, b: similar, gold: 1}]}}
sameness/cad_premise: {reader: edited_premises, files: [cad-snli/original/train.tsv, cad-snli/revised_premise/train.tsv], part: train, permitted: true, options: {column: sentence1}}
sameness/cad_hypothesis: {reader: edited_premises, files: [cad-snli/original/train.tsv, cad-snli/revised_hypothesis/train.tsv], part: train, permitted: true, options: {column: sentence2}}
sameness/nli_protocols: {reader: labelled_pairs, files: [nli-protocols/edit_premise/train.tsv], part: train, permitted: true, options: {pairs: [{a: sentence1, b: sentence2, gold: 0, where: {gold_label: neutral|contradiction}}], kind: gold_label, separator: "\t"}}
sameness/conjnli: {reader: labelled_pairs, files: [conjnli/conj_dev.tsv], part: train, permitted: true, options: {pairs: [{a: Premise, b: Hypothesis, gold: 0, where: {Label: neutral|contradiction}}], separator: "\t"}}
sameness/med: {reader: labelled_pairs, files: [med/MED.tsv], part: train, permitted: true, options: {pairs: [{a: sentence1, b: sentence2, gold: 0, where: {gold_label: neutral}}], separator: "\t"}}
sameness/apt: {reader: labelled_pairs, files: [apt/test], part: test, options: {pairs: [{a: text_a, b: text_b, gold: 1, where: {labels: 1}}, {a: text_a, b: text_b, gold: 0, where: {labels: 0}}], quoted: true, separator: "\t"}}
sameness/parade:
  reader: labelled_pairs
  files: [parade/PARADE_test.txt]
  part: test
  options: {pairs: [{a: Definition1, b: Definition2, gold: 1, where: {Binary labels: 1}}, {a: Definition1, b: Definition2, gold: 0, where: {Binary labels: 0}}], group: Entity, quoted: true, separator: "\t"}
sameness/covid_faq: {reader: labelled_pairs, files: [covid-faq/eval_question_similarity_en.csv], part: test, options: {pairs: [{a: question_1, b: question_2, gold: 1, where: {similar: 1}}, {a: question_1, b: question_2, gold: 0, where: {similar: 0}}], separator: ','}}
sameness/csmd:
  reader: labelled_pairs
  files: [csmd/train.tsv, csmd/dev.tsv, csmd/test.tsv]
  part: test
  options: {pairs: [{a: original, b: simplification, gold: 1, where: {label: '(9\d|100)(\.\d*)?'}}, {a: original, b: simplification, gold: 0, where: {label: '[0-5]?\d(\.\d*)?'}}], quoted: true, separator: "\t"}

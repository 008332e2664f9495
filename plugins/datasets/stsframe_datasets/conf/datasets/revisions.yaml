# A text and its revision, whose meaning changed (1) or not (0). docs/evaluating.md explains the keys.
revisions/iterater_wiki:
  reader: labelled_pairs
  files: [iterater/human_sent_level.zip]
  part: dev
  permitted: true
  sample: 1500
  options: {pairs: [{a: before_sent, b: after_sent, gold: 1, where: {labels: meaning-changed, doc_id: '[^.]*'}}, {a: before_sent, b: after_sent, gold: 0, where: {labels: clarity|fluency|style|coherence, doc_id: '[^.]*'}}], members: [human_sent_level/train.json, human_sent_level/dev.json, human_sent_level/test.json], group: doc_id, kind: labels}
revisions/iterater_arxiv:
  reader: labelled_pairs
  files: [iterater/human_sent_level.zip]
  part: test
  options: {pairs: [{a: before_sent, b: after_sent, gold: 1, where: {labels: meaning-changed, doc_id: .*\..*}}, {a: before_sent, b: after_sent, gold: 0, where: {labels: clarity|fluency|style|coherence, doc_id: .*\..*}}], members: [human_sent_level/train.json, human_sent_level/dev.json, human_sent_level/test.json], group: doc_id, kind: labels}
revisions/swipe: {reader: swipe, files: [swipe/swipe_val.json], part: dev, permitted: true, sample: 600}
revisions/breaking_nli:
  reader: labelled_pairs
  files: [breaking-nli/breaking_nli_dataset.zip]
  part: dev
  permitted: true
  sample: 1000
  options: {pairs: [{a: sentence1, b: sentence2, gold: 0, where: {gold_label: entailment, category: synonyms}}, {a: sentence1, b: sentence2, gold: 1, where: {gold_label: contradiction}}], members: [data/dataset.jsonl], kind: category}
revisions/demetr_flores:
  reader: labelled_pairs
  files: [demetr/critical_id10_numbers_replaced.json, demetr/critical_id11_gender.json, demetr/critical_id21_adj_adv_removed.json, demetr/critical_id22_verb_removed.json, demetr/critical_id23_noun_removed.json, demetr/critical_id24_subj_removed.json, demetr/critical_id25_ne_removed.json, demetr/critical_id6_addition.json, demetr/critical_id7_antonym.json, demetr/critical_id8_negation.json, demetr/critical_id9_ne_replaced.json, demetr/major_id17_tense.json, demetr/major_id3_hypernym.json, demetr/major_id5_pp_removed.json, demetr/minor_id26_misspelled.json, demetr/minor_id27_char_removed.json, demetr/minor_id28_final_punc_removed.json, demetr/minor_id29_punc_addition.json, demetr/minor_id30_tokenized.json, demetr/minor_id31_full_lower.json, demetr/minor_id32_first_lower.json]
  part: dev
  permitted: true
  sample: 1000
  options: {pairs: [{a: eng_sent, b: mt_sent, gold: 0, where: {data_source: FLORES}}, {a: mt_sent, b: pert_sent, gold: 1, where: {severity: critical, data_source: FLORES, pert_check: 'True'}}, {a: eng_sent, b: pert_sent, gold: 1, where: {severity: critical, data_source: FLORES, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 1, where: {pert_id: 3|5|17, data_source: FLORES, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 0, where: {pert_id: 26|27|28|29|30|31|32, data_source: FLORES, pert_check: 'True'}}], group: id, kind: pert_name}
revisions/demetr_wmt:
  reader: labelled_pairs
  files: [demetr/critical_id10_numbers_replaced.json, demetr/critical_id11_gender.json, demetr/critical_id21_adj_adv_removed.json, demetr/critical_id22_verb_removed.json, demetr/critical_id23_noun_removed.json, demetr/critical_id24_subj_removed.json, demetr/critical_id25_ne_removed.json, demetr/critical_id6_addition.json, demetr/critical_id7_antonym.json, demetr/critical_id8_negation.json, demetr/critical_id9_ne_replaced.json, demetr/major_id17_tense.json, demetr/major_id3_hypernym.json, demetr/major_id5_pp_removed.json, demetr/minor_id26_misspelled.json, demetr/minor_id27_char_removed.json, demetr/minor_id28_final_punc_removed.json, demetr/minor_id29_punc_addition.json, demetr/minor_id30_tokenized.json, demetr/minor_id31_full_lower.json, demetr/minor_id32_first_lower.json]
  part: test
  sample: 1000
  options: {pairs: [{a: eng_sent, b: mt_sent, gold: 0, where: {data_source: WMT}}, {a: mt_sent, b: pert_sent, gold: 1, where: {severity: critical, data_source: WMT, pert_check: 'True'}}, {a: eng_sent, b: pert_sent, gold: 1, where: {severity: critical, data_source: WMT, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 1, where: {pert_id: 3|5|17, data_source: WMT, pert_check: 'True'}}, {a: mt_sent, b: pert_sent, gold: 0, where: {pert_id: 26|27|28|29|30|31|32, data_source: WMT, pert_check: 'True'}}], group: id, kind: pert_name}
revisions/condaqa: {reader: labelled_pairs, files: [condaqa/condaqa_dev.json], part: dev, permitted: true, options: {pairs: [{a: original passage, b: sentence1, gold: 1, where: {PassageEditID: 2|3}}, {a: original passage, b: sentence1, gold: 0, where: {PassageEditID: 1}}]}}
revisions/argrewrite:
  reader: argrewrite
  files: [argrewrite/A/12/Annotation_2018argrewrite_11_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_18_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_19_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_1_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_26_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_35_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_36_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_40_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_44_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_52_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_56_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_60_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_64.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_68_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_6_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_72_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_76_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_80_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_84_NEW.txt.xlsx, argrewrite/A/12/Annotation_2018argrewrite_8_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_101_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_13_NEW_NEW_NEW_NEW_NEW_NEW_NEW_NEW_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_17_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_21_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_22_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_2_NEW_NEW_NEW_NEW_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_37_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_3_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_41_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_45_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_49_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_4_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_53_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_57_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_61_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_65_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_69_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_73_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_77_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_81_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_87_NEW.txt.xlsx, argrewrite/B/12/Annotation_2018argrewrite_9_NEW_NEW_NEW_NEW_NEW.txt.xlsx]
  part: test
revisions/csmd:
  reader: labelled_pairs
  files: [csmd/train.tsv, csmd/dev.tsv, csmd/test.tsv]
  part: test
  options: {pairs: [{a: original, b: simplification, gold: 1, where: {label: '[0-5]?\d(\.\d*)?'}}, {a: original, b: simplification, gold: 0, where: {label: '(9\d|100)(\.\d*)?'}}], quoted: true, separator: "\t"}

stsb_multi/de.train: {reader: delimited, files: [stsb-multi/stsb-de-train.csv], scale: [0, 5], options: &csv {texts: [0, 1], score: 2, separator: ","}}
stsb_multi/de.dev: {reader: delimited, files: [stsb-multi/stsb-de-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/de.test: {reader: delimited, files: [stsb-multi/stsb-de-test.csv], scale: [0, 5], options: *csv}
stsb_multi/fr.train: {reader: delimited, files: [stsb-multi/stsb-fr-train.csv], scale: [0, 5], options: *csv}
stsb_multi/fr.dev: {reader: delimited, files: [stsb-multi/stsb-fr-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/fr.test: {reader: delimited, files: [stsb-multi/stsb-fr-test.csv], scale: [0, 5], options: *csv}
stsb_multi/it.train: {reader: delimited, files: [stsb-multi/stsb-it-train.csv], scale: [0, 5], options: *csv}
stsb_multi/it.dev: {reader: delimited, files: [stsb-multi/stsb-it-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/it.test: {reader: delimited, files: [stsb-multi/stsb-it-test.csv], scale: [0, 5], options: *csv}
stsb_multi/ja.train: {reader: delimited, files: [stsb-multi/stsb-ja-train.csv], scale: [0, 5], options: *csv}
stsb_multi/ja.dev: {reader: delimited, files: [stsb-multi/stsb-ja-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/ja.test: {reader: delimited, files: [stsb-multi/stsb-ja-test.csv], scale: [0, 5], options: *csv}
stsb_multi/nl.train: {reader: delimited, files: [stsb-multi/stsb-nl-train.csv], scale: [0, 5], options: *csv}
stsb_multi/nl.dev: {reader: delimited, files: [stsb-multi/stsb-nl-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/nl.test: {reader: delimited, files: [stsb-multi/stsb-nl-test.csv], scale: [0, 5], options: *csv}
stsb_multi/pl.train: {reader: delimited, files: [stsb-multi/stsb-pl-train.csv], scale: [0, 5], options: *csv}
stsb_multi/pl.dev: {reader: delimited, files: [stsb-multi/stsb-pl-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/pl.test: {reader: delimited, files: [stsb-multi/stsb-pl-test.csv], scale: [0, 5], options: *csv}
stsb_multi/pt.train: {reader: delimited, files: [stsb-multi/stsb-pt-train.csv], scale: [0, 5], options: *csv}
stsb_multi/pt.dev: {reader: delimited, files: [stsb-multi/stsb-pt-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/pt.test: {reader: delimited, files: [stsb-multi/stsb-pt-test.csv], scale: [0, 5], options: *csv}
stsb_multi/ru.train: {reader: delimited, files: [stsb-multi/stsb-ru-train.csv], scale: [0, 5], options: *csv}
stsb_multi/ru.dev: {reader: delimited, files: [stsb-multi/stsb-ru-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/ru.test: {reader: delimited, files: [stsb-multi/stsb-ru-test.csv], scale: [0, 5], options: *csv}
stsb_multi/zh.train: {reader: delimited, files: [stsb-multi/stsb-zh-train.csv], scale: [0, 5], options: *csv}
stsb_multi/zh.dev: {reader: delimited, files: [stsb-multi/stsb-zh-dev.csv], scale: [0, 5], options: *csv}
stsb_multi/zh.test: {reader: delimited, files: [stsb-multi/stsb-zh-test.csv], scale: [0, 5], options: *csv}
jsts/valid: {reader: jglue, files: [jsts/valid-v1.3.json], scale: [0, 5]}
jsts/test: {reader: jglue, files: [jsts/test-v1.3.json], scale: [0, 5]}
klue_sts/dev: {reader: jglue, files: [klue-sts/klue-sts-v1.1_dev.json], scale: [0, 5]}
pawsx/de.train: {reader: pawsx, files: [pawsx/dev-de.tsv], options: {half: first}}
pawsx/de.test: {reader: pawsx, files: [pawsx/dev-de.tsv], options: {half: second}}
pawsx/en.train: {reader: pawsx, files: [pawsx/dev-en.tsv], options: {half: first}}
pawsx/en.test: {reader: pawsx, files: [pawsx/dev-en.tsv], options: {half: second}}
pawsx/es.train: {reader: pawsx, files: [pawsx/dev-es.tsv], options: {half: first}}
pawsx/es.test: {reader: pawsx, files: [pawsx/dev-es.tsv], options: {half: second}}
pawsx/fr.train: {reader: pawsx, files: [pawsx/dev-fr.tsv], options: {half: first}}
pawsx/fr.test: {reader: pawsx, files: [pawsx/dev-fr.tsv], options: {half: second}}
pawsx/ja.train: {reader: pawsx, files: [pawsx/dev-ja.tsv], options: {half: first}}
pawsx/ja.test: {reader: pawsx, files: [pawsx/dev-ja.tsv], options: {half: second}}
pawsx/ko.train: {reader: pawsx, files: [pawsx/dev-ko.tsv], options: {half: first}}
pawsx/ko.test: {reader: pawsx, files: [pawsx/dev-ko.tsv], options: {half: second}}
pawsx/zh.train: {reader: pawsx, files: [pawsx/dev-zh.tsv], options: {half: first}}
pawsx/zh.test: {reader: pawsx, files: [pawsx/dev-zh.tsv], options: {half: second}}

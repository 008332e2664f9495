description: The STS Benchmark, machine-translated to nine languages
run: fast
scale: [0, 5]
language: any
sets:
  de: {train: [stsb_multi/de.train], dev: stsb_multi/de.dev, test: stsb_multi/de.test}
  fr: {train: [stsb_multi/fr.train], dev: stsb_multi/fr.dev, test: stsb_multi/fr.test}
  it: {train: [stsb_multi/it.train], dev: stsb_multi/it.dev, test: stsb_multi/it.test}
  ja: {train: [stsb_multi/ja.train], dev: stsb_multi/ja.dev, test: stsb_multi/ja.test}
  nl: {train: [stsb_multi/nl.train], dev: stsb_multi/nl.dev, test: stsb_multi/nl.test}
  pl: {train: [stsb_multi/pl.train], dev: stsb_multi/pl.dev, test: stsb_multi/pl.test}
  pt: {train: [stsb_multi/pt.train], dev: stsb_multi/pt.dev, test: stsb_multi/pt.test}
  ru: {train: [stsb_multi/ru.train], dev: stsb_multi/ru.dev, test: stsb_multi/ru.test}
  zh: {train: [stsb_multi/zh.train], dev: stsb_multi/zh.dev, test: stsb_multi/zh.test}

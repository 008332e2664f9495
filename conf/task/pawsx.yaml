description: PAWS-X, paraphrase or not in seven languages; halves of its development set
run: fast
scale: [0, 1]
language: any
sets:
  de: {train: [pawsx/de.train], test: pawsx/de.test}
  en: {train: [pawsx/en.train], test: pawsx/en.test}
  es: {train: [pawsx/es.train], test: pawsx/es.test}
  fr: {train: [pawsx/fr.train], test: pawsx/fr.test}
  ja: {train: [pawsx/ja.train], test: pawsx/ja.test}
  ko: {train: [pawsx/ko.train], test: pawsx/ko.test}
  zh: {train: [pawsx/zh.train], test: pawsx/zh.test}

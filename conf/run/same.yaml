# Its score is the chance that two texts are the same: see docs/same.md. A shipped model's `same` is
# this run with that model's own features, such as an encoder's.
base: fast
features:
  meaning: null
  order: null
  characters: null
  differences: {name: differences}
learner:
  name: logistic
  without: [conflicts.party, conflicts.variant] # they know only the words of their lists
  by: differences.count # a rewording is judged more by how alike it is, a near twin by what differs

# Its score is the chance that two texts are the same: see docs/same.md. Each shipped model's `same`
# is that model's own features with these two parts.
base: fast
features:
  characters: null
  differences: {name: differences}
# Those two conflicts know only the words of their lists.
learner: {name: logistic, without: [conflicts.party, conflicts.variant]}

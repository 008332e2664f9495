# The steps of support. `--set` changes them.
features: {} # settings of the model's own, or further extractors, which count by their direction
doubt: [0.1, 0.9] # an inference model reads the sentences whose chance without it is in between

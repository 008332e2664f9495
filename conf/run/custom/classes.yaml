# What `stsframe train` uses for classes: one such as "entails" depends on which text comes first.
base: custom/fast
features:
  words: {directional: true}
output: {symmetric: false}

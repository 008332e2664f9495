# Run1 as the paper's formulas have it: HYP in their direction, and idf from all of SICK, whose
# test texts it therefore reads. See docs/unal.md.
base: sick/run1
features:
  hyp: {printed: true}
  sm: &all {idf_sets: [sick/train, sick/trial, sick/test]}
  esa: *all
  pos: *all
  dep: *all

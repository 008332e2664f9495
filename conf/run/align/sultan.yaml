# The aligner of Sultan et al. (2014). `strict` was chosen on the development parts.
aligner: {name: sultan, strict: true}

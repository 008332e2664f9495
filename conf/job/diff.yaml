# The steps of `stsframe diff`. `--set KEY=VALUE` changes them.
reader: null # the document reader for both files; by default, whichever claims each
readers: {} # settings for those, as in readers.word.comments=false
pairer: {name: staged}
judge: {name: wording}

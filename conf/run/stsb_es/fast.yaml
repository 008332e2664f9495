base: stsb/fast

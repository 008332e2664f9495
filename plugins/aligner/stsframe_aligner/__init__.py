"""The Sultan-style word aligner, PPDB word similarity and alignment features."""

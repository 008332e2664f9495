# ISCAS_NLP, section 2.2: the cosine of summed topical word vectors.
name: twe_cosine

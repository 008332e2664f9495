# ISCAS_NLP, section 2.2: the cosine of summed word vectors.
name: vector_cosine

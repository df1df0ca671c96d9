"""The statistical models: tagger, lemmatiser, MEMM, arc proposals and tree scorer."""

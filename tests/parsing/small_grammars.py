"""Written grammars for the trees of `tests.samples`."""

# It licenses CAT and, by a discontinuous arc, END. It has no type for the preposition of WIND.
FIRST = r"""root root
<DET>: [det]
<PUNCT>: [punct]
<ADV>: [advmod]
<PRON>: [nsubj], [#en]^↙nmod
<NOUN>: [det\(nsubj|obj)]^↖nmod?
<VERB>: [#en?\nsubj\root/punct?/advmod?/obj?]
"""
# It gains WIND and loses END.
SECOND = r"""root root
<DET>: [det]
<PUNCT>: [punct]
<ADV>: [advmod]
<PRON>: [nsubj], [#en]^↙nmod
<NOUN>: [det\(nsubj|obj)], [det\case\obl]
<VERB>: [#en?\nsubj\root/punct?/advmod?/obj?/obl?]
<ADP>: [case]
"""
# Every projective tree, with two labels below the root.
AMBIGUOUS = "group any = X, Y\nw: [$any*\\S/$any*], [$any*\\$any/$any*]\n"
CLITICS = r"""elle: [pred]
la: [#↙dobj]^↙dobj
a: [#↙dobj\pred\S/aux]
bien vue: [aux]^↖dobj
"""

"""The features of each model. `parsing.learning.features` explains the notation.

A change here changes what stored weights mean, so it goes with a new `archive.FORMAT`.
"""

from parsing.learning.features import Templates

_SPELLING = """
    form, suffix1, suffix2, suffix3, suffix4, suffix5, prefix2, prefix3, prefix4, prefix5
    shape, known listed, usual, known listed suffix2, known shape -1.stop -1.length
"""

TAGS = Templates(f"""
    {_SPELLING}, prefix1, length suffix1
    -1.form, 1.form, -2.form, 2.form, -1.form form, form 1.form
    -1.suffix2, 1.suffix2, -1.suffix2 suffix2, suffix2 1.suffix2, -1.shape shape 1.shape
    -1.usual, 1.usual, -2.known, 2.known, 1.listed listed, -1.known known, known 1.known
    -1.known 1.known
    -2.known -1.known known, known 1.known 2.known, form 1.known, -1.known form, -1.form known
    -1.known suffix2, form 1.usual
""")

# The second pass reads the parse, and the first pass's tags on both sides.
RETAGS = Templates(f"""
    {_SPELLING}
    analysis sure, tag runner_up sure, -1.form, 1.form, -1.form form, form 1.form
    -1.analysis, 1.analysis, -1.tag 1.tag known, -2.tag -1.tag, 1.tag 2.tag, form 1.fine
    form -1.fine
    label, label known, label form, label suffix2, label tag runner_up, label head.analysis
    label head.fine form, label head.lemma, label children, label children known
    marker.form label, first.analysis first.label, auxiliary.lemma label, auxiliary.lemma children
    subject.analysis, head.subject.analysis label, head.label label
""")

# A first guess at each word's head, from tags alone.
SKETCH = Templates(
    """
    h.tag d.tag distance, h.fine d.fine distance, h.tag d.fine side like_head verbs
    h.fine d.tag side verbs stops, h.tag d.tag side conjunctions like_head stops
    h.tag d.tag side prepositions like_dependent, h.fine d.tag side subordinators verbs
    h.tag d.tag side agreement, h.lemma d.tag side, h.tag d.lemma distance
    h.tag d.form side like_head, h.lemma d.opener.form side
    h.tag d.opener.form d.tag side like_head, h.opener.form d.opener.form d.tag side
    h.tag h.1.tag d.-1.tag d.tag side, h.-1.tag h.tag d.tag d.1.tag side
    h.tag h.1.tag d.tag d.1.tag side, h.-1.tag h.tag d.-1.tag d.tag side
    """,
    over_arcs=True,
)

# The paper's windows of 7 words and 11 tags, the nearest words that can govern a label, and the
# word's neighbours in the sketch.
LABELS = Templates("""
    form, -1.form, 1.form, -2.form, 2.form, -3.form, 3.form, lemma, suffix3 tag, shape tag
    analysis, fine, tag runner_up, -1.fine tag, 1.fine tag, -2.tag tag, 2.tag tag, -3.tag tag
    3.tag tag, -4.tag, 4.tag, -5.tag, 5.tag
    -1.tag tag 1.tag, -2.tag -1.tag tag, tag 1.tag 2.tag, -3.tag -2.tag -1.tag tag
    tag 1.tag 2.tag 3.tag, -1.form tag, 1.form tag, -2.form tag, form 1.fine, -1.tag form
    -1.form form, form 1.form, -1.lemma fine
    opener.form fine, opener.form lemma, opener.form opener.-1.lemma tag
    opener.form opener.-1.fine tag, opener.tag opener.-1.tag opener.-2.tag tag
    opener.form verb_before.lemma tag, verb_before.lemma tag, verb_before.lemma form
    verb_before.fine verb_after.fine fine, verb_after.lemma tag
    verb_after.fine verb_after.1.fine fine
    verb_gap opener.tag tag, verb_ahead verb_after.fine tag, verb_gap verb_ahead fine
    clause.form fine clause_verbs, finite_before finite_after fine
    closer.fine tag opener.tag, closer.form tag, noun_before.lemma opener.form tag
    noun_before.opener.form opener.form tag, stop_before.form stop_after.form tag finite_after
    agrees_before agrees_after fine, suffix2 tag, suffix1 tag, known tag, analysis sure
    opener.form opener.opener.form opener.opener.tag tag, clause.form clause.-1.lemma fine
    head.fine head_side fine firm, head.lemma head_side tag, head.lemma marker.form tag
    head.tag marker.form fine head_side, children fine head_side, head.children head_side tag
    first.form tag head_side, auxiliary.lemma fine, head.auxiliary.lemma head.fine head_side fine
    rival.tag head.tag tag marker.form, head.tag head_side lemma
    head.head.tag head.fine tag head_side
""")

HEADS = Templates(
    """
    h.tag d.tag distance, h.fine d.label distance, h.label d.label distance
    h.label d.label d.second_label side, h.label h.second_label d.label side
    h.tag d.label side like_head, h.label d.label side like_head verbs
    h.fine d.label side verbs stops, h.tag d.label side conjunctions like_head stops
    h.label d.label side prepositions like_dependent, h.fine d.label side subordinators verbs
    h.tag d.label side agreement, h.tag d.tag side brackets
    h.lemma d.label side, h.tag d.lemma distance, h.label d.form side like_head
    h.lemma d.lemma, h.lemma d.opener.form side, h.opener.form d.opener.form d.label side
    h.tag h.1.tag d.-1.tag d.tag side, h.-1.tag h.tag d.tag d.1.tag side
    h.tag h.1.tag d.tag d.1.tag side, h.-1.tag h.tag d.-1.tag d.tag side
    h.label h.1.label d.label side, h.-1.label h.label d.label side
    h.label d.form d.1.label side stops, h.fine d.fine d.label side
    h.label d.-1.label d.label side verbs
    """,
    over_arcs=True,
)

_ARCS = """
    label odds, label odds guided d.tag, label distance, label h.fine d.fine side
    label h.tag d.tag distance, label h.analysis side, label d.analysis side
    label agreement h.tag d.tag
    label h.lemma side, label d.lemma side, label h.lemma d.lemma, label h.tag d.lemma side
    label h.lemma d.fine side, label h.lemma d.marker.form, label h.fine d.marker.form side
    label d.marker.form d.lemma h.tag, label d.marker.form h.marker.form
    label d.marker.form distance
    label h.lemma d.marker.form d.lemma, label h.label side, label h.label h.tag d.tag
    label d.children d.tag, label h.children side, label d.first.form h.tag side
    label h.auxiliary.lemma h.fine side, label d.auxiliary.lemma d.fine d.marker.form
    label h.lemma d.complement.lemma, label h.tag d.lemma d.complement.fine
    label h.tag side like_head verbs, label side stops conjunctions
    label side prepositions like_head
    label side verbs subordinators, label brackets side, label h.suffix3 d.marker.form
    label h.1.tag d.-1.tag side, label h.-1.tag h.tag d.1.tag side, label h.1.form side
    label h.-1.form side, label d.-1.form d.1.tag, label d.1.form side, label h.shape d.shape side
    label d.tag d.runner_up h.tag, label h.tag h.runner_up side
    label h.suffix2 d.suffix2, label d.suffix2 h.tag, label h.prefix4 d.tag, label d.prefix4 h.tag
    label h.prefix5 d.marker.form, label h.known d.known, label d.form side, label h.form side
    h.lemma d.marker.form side, h.lemma d.lemma, h.tag d.marker.form distance
    h.tag d.tag side like_head verbs stops, h.fine d.fine side agreement
"""

ATTACHMENTS = Templates(f"{_ARCS}, label label_odds, odds label_odds guided", over_arcs=True)
ARCS = Templates(f"{_ARCS}, label rivals, odds, label rivals h.tag side", over_arcs=True)

ANCHORS = Templates(
    """
    other_side, odds crossing, label side, label side other_label, label side other_side
    label d.form side, label h.lemma, h.tag d.tag o.tag side other_side, label distance
    label agreement, label other_label o.tag other_side, label d.first.form, label verbs stops
    label h.fine d.fine, odds guided agreement
    """,
    over_arcs=True,
)

SIBLINGS = Templates(
    """
    side label other_label, side label other_label h.tag, side label other_label h.fine distance
    side h.tag d.tag o.tag, side label other_label h.lemma, side label o.form h.tag
    side d.form other_label h.tag, side label other_label d.marker.form o.marker.form
    side d.form o.form, side label other_label d.fine o.fine, side d.tag o.tag distance
    side label other_label d.lemma o.lemma, side label other_label h.lemma d.marker.form
    side label other_label d.marker.form o.tag distance, side d.suffix2 o.suffix2 label other_label
    """,
    over_arcs=True,
)

GRANDPARENTS = Templates(
    """
    side other_side label other_label, label other_label h.tag d.tag o.tag
    side other_side h.fine d.tag o.tag, label other_label d.form, label other_label h.lemma
    label other_label d.form o.lemma, label other_label d.form o.fine
    label other_label h.fine d.fine
    label other_label d.marker.form h.marker.form, side other_side d.form other_label
    label other_label d.lemma o.marker.form, label other_label d.marker.form h.marker.form o.tag
    label other_label d.marker.form o.lemma, side other_side d.form h.lemma o.tag
    label other_label d.form h.marker.form
    """,
    over_arcs=True,
)

STOPS = Templates(
    """
    side label other_label, side label other_label h.fine, side label h.lemma
    side other_label d.form, side label other_label o.tag h.tag
    """,
    over_arcs=True,
)

TIERS = Templates("tier, tier d.tag, tier label", over_arcs=True)

# In the order that `TreeScorer` takes them.
TREES = (ARCS, ANCHORS, SIBLINGS, GRANDPARENTS, STOPS, TIERS)

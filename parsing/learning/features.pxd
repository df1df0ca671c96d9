from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

# What a template may ask about a part of a tree, beside its words' own attributes.
cpdef enum Fact:
    side        # of the dependent, seen from its head
    distance    # the side, and a band of distances
    verbs       # how many lie between head and dependent; likewise the next six
    stops
    conjunctions
    prepositions
    subordinators
    like_head
    like_dependent
    brackets    # whether the arc enters or leaves a bracket
    agreement
    label
    other_label
    other_side  # of the sibling, grandparent or host
    odds        # a band of the probability that the previous stage gave
    label_odds
    rivals      # a band of the chance that another word takes this label from this head
    crossing    # a band of the chance that the arc crosses another
    guided      # whether the first-order spanning tree has the arc
    tier
    FACT_COUNT

cdef enum:
    MAX_TEMPLATES = 128

cdef struct Term:
    int template_index
    int fact
    uint32_t multiplier


cdef class Features:
    cdef readonly int size
    cdef list tables
    cdef const uint32_t* roles[3]
    cdef vector[Term] terms

    cdef void fill(
        self, uint32_t* keys, int head, int dependent, int other, const uint32_t* facts
    ) noexcept nogil


cdef inline uint32_t band(float log_probability) noexcept nogil:
    """Bands of probability that are finer near certainty."""
    if log_probability > -0.7:
        if log_probability > -0.1:
            return 0 if log_probability > -0.005 else 1 if log_probability > -0.03 else 2
        return 3 if log_probability > -0.3 else 4
    return 5 + <uint32_t>min(-log_probability * 0.9 - 0.2, 7.0)

from libcpp.vector cimport vector

cimport cython

# One way for a word to be a dependent: its types that share a head category and own valency.
cdef struct Sense:
    int word
    int left  # where the automata for its dependents start
    int right
    int valency  # its own ↙ or ↘, or -1
    int first  # its subtree stays within these words
    int last

# A projective dependency or an anchor, from `head` (0 for the root) to the word of `sense`.
cdef struct Arc:
    int head
    int sense
    int symbol  # what the head's automaton reads
    int label  # -1 for an anchor

cdef struct Valency:
    int word
    int pair  # the same for an opener and the closers that may take it
    bint opens
    bint queued  # FC pairing
    int symbol  # what a governor's automaton reads; -1 on a dependent
    int least  # how many times a governor takes it
    int most

# A discontinuous dependency that two valencies may make.
cdef struct Link:
    int dependent
    int governor
    int label


@cython.final
cdef class Lattice:
    cdef readonly int length
    cdef public bint strict
    cdef public bint higher_order
    cdef public int most_waiting
    cdef vector[Sense] senses
    cdef vector[Arc] arcs
    cdef vector[Valency] valencies
    cdef vector[Link] links

    cdef void reset(self, int length) noexcept nogil

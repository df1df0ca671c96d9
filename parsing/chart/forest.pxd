from libcpp.vector cimport vector

cimport cython

from parsing.chart.interner cimport Interner, Key
from parsing.chart.lattice cimport Lattice
from parsing.chart.potentials cimport Potentials

cpdef enum Outcome:
    PARSED
    NO_ANALYSIS
    TOO_LARGE

cdef enum:
    LEFT = 0
    RIGHT = 1

# Items. Each is a `Key`, whose `kind` is one of these plus the side that it grows on.
#
#   OPEN    the half of `sense` that reaches word `edge`, with its automaton in `state`;
#           `arc` is its outermost dependent, or -1
#   SEALED  the same half, finished; `state` is the automaton's exit
#   ARC     the half of `sense` up to the inner half of the dependent of `arc`, whose exit is `edge`
#
# `waiting` is the item's potential. Item 0 is empty, and item 1 is the whole sentence.
cdef enum:
    OPEN = 0
    SEALED = 2
    ARC = 4
    NOTHING = 0
    GOAL = 1

# Parts are what a derivation is scored on. Part 0 is none, then come one for each arc of the
# lattice, one for each link, and then these, each a `Key`:
#
#   SIBLINGS     `arc`, and `edge`, the arc before it on the same side of the head, or -1
#   GRANDPARENT  `arc`, from a head that has `sense`
#   STOP         `arc`, or -1, is the last on side `edge` of `sense`
#   TIER         `sense` needs a type of tier `edge`, above the first
cdef enum:
    SIBLINGS
    GRANDPARENT
    STOP
    TIER

cpdef enum:
    BACKOFF = 255  # the tier of a word that fits none of its types

# One way to make item `target` from two others.
cdef struct Edge:
    int target
    int inner  # the item that holds the head
    int outer
    int join
    int parts[3]


@cython.final
cdef class Forest:
    cdef readonly Lattice lattice
    cdef public long long budget
    cdef Potentials potentials
    cdef Interner items
    cdef Interner parts
    cdef vector[Edge] edges  # every edge into an item comes before any edge out of it
    cdef int first_link
    cdef int first_other

    cdef const int[:, ::1] transitions
    cdef const int[::1] exits
    cdef const unsigned char[::1] tiers

    cdef long long work
    cdef vector[int] next_item  # items are kept in linked lists, and each is in one
    cdef vector[int] open_at  # [head * (length + 2) + edge]
    cdef vector[int] open_left  # [edge], for the current head
    cdef vector[int] sealed  # [2 * sense + side]
    cdef vector[int] awaited  # [sense]: ARC items that lack its outer half
    cdef vector[int] next_arc
    cdef vector[int] arcs_from  # [head]: leftward arcs, nearest first
    cdef vector[int] arcs_to  # [word]: rightward and root arcs
    cdef vector[int] next_sense
    cdef vector[int] senses_of
    cdef vector[int] next_valency
    cdef vector[int] valencies_of  # [2 * word + side]: a governor's, by symbol
    cdef vector[int] barrier  # [2 * edge + side]
    cdef vector[int] chosen
    cdef vector[int] scratch

    cdef Outcome build(self) noexcept nogil
    cdef void index(self) noexcept nogil
    cdef void find_barriers(self) noexcept nogil
    cdef void grow_left(self, int word) noexcept nogil
    cdef void grow_right(self, int word) noexcept nogil
    cdef void start(self, int word, int side) noexcept nogil
    cdef void take_valencies(
        self, int sense, int side, int state, int valency, int taken
    ) noexcept nogil
    cdef void attach(self, int side, int half, int arc, int inner) noexcept nogil
    cdef void complete(self, int side, int item, int outer) noexcept nogil
    cdef void seal(self, int side, int half) noexcept nogil
    cdef void finish(self) noexcept nogil
    cdef int tier(self, int left_exit, int right_exit) noexcept nogil
    cdef int join(self, int left, int right, int first, int last) noexcept nogil
    cdef void add(
        self, Key item, int* listed, int inner, int outer, int join, int note
    ) noexcept nogil
    cdef void trim(self) noexcept nogil
    cdef void name_parts(self, Edge* edge) noexcept nogil
    cdef int part(self, int kind, int sense, int arc, int edge) noexcept nogil

    cdef inline int part_count(self) noexcept nogil:
        return self.first_other + self.parts.keys.size()

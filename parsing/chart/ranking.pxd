from libcpp.pair cimport pair
from libcpp.queue cimport priority_queue
from libcpp.vector cimport vector

cimport cython

from parsing.chart.forest cimport Edge, Forest

# ((score, -edge), (-rank of the inner item's derivation, -rank of the outer one's)): negated so
# that, among equal scores, the queue gives the earliest first.
ctypedef pair[pair[double, int], pair[int, int]] Derivation

cdef struct Placement:
    int head
    int label
    int host  # the word that takes it as an anchor, or 0
    int sense
    int tier


@cython.final
cdef class Ranking:
    cdef readonly Forest forest
    cdef vector[float] scores  # [part]
    cdef vector[double] best  # [item]
    cdef vector[int] best_edge
    cdef vector[double] shares  # [part]: its expected count
    cdef vector[double] weight, inside, outside
    cdef vector[int] first_edge, next_edge
    cdef vector[int] lists_of  # [item]: its place in the next two, or -1
    cdef vector[vector[Derivation]] found
    cdef vector[priority_queue[Derivation]] frontier
    cdef vector[int] parts  # of the derivation last read
    cdef vector[Placement] tree  # [word]
    cdef vector[int] visited

    cdef double gain(self, const Edge* edge) noexcept nogil
    cdef void rank(self) noexcept nogil
    cdef void share(self) noexcept nogil
    cdef bint reach(self, int item, int rank) noexcept nogil
    cdef void offer(self, int lists, int edge, int inner, int outer) noexcept nogil
    cdef double score_of(self, int item, int rank) noexcept nogil
    cdef void collect(self, int item, int rank) noexcept nogil
    cdef bint read(self, int rank) noexcept nogil
    cdef bint read_best_tree(self, int tries) noexcept nogil

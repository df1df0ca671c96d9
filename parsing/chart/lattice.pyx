"""All that the chart may use in one sentence: senses, arcs, valencies and links.

Words count from 1. Pruning and pins act here: the chart builds no tree with an arc or a link
that the lattice lacks.
"""

cimport cython


@cython.final
cdef class Lattice:
    """Options:

    strict        no word may leave its types
    higher_order  keep derivations apart by sibling, so that siblings and grandparents can be scored
    most_waiting  how many unpaired valencies an item may hold
    """

    def __init__(self, int length=0):
        self.strict = True
        self.reset(length)

    cdef void reset(self, int length) noexcept nogil:
        self.length = length
        self.most_waiting = 2 * length
        self.senses.clear()
        self.arcs.clear()
        self.valencies.clear()
        self.links.clear()

    def add_sense(self, int word, int left, int right, int valency=-1):
        self.senses.push_back(Sense(word, left, right, valency, 1, self.length))
        return self.senses.size() - 1

    def add_arc(self, int head, int sense, int symbol, int label):
        self.arcs.push_back(Arc(head, sense, symbol, label))

    def add_valency(self, int word, int pair, bint opens, bint queued, int symbol=-1):
        self.valencies.push_back(Valency(word, pair, opens, queued, symbol, 0, 0))
        return self.valencies.size() - 1

    def add_link(self, int dependent, int governor, int label):
        self.links.push_back(Link(dependent, governor, label))
        self.valencies[governor].most = self.valencies[governor].most + 1

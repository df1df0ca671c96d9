"""Weighs a forest: its best derivation, the next best in turn, their number and their shares.

A derivation scores the sum of its parts' scores, which come as one array whatever made them.
"""

from libc.math cimport INFINITY, expf
from libcpp.pair cimport pair
from libcpp.vector cimport vector

cimport cython

from parsing.chart.forest cimport GOAL, NOTHING, TIER, Edge, Forest
from parsing.chart.interner cimport Key
from parsing.chart.lattice cimport Arc, Lattice, Link
from parsing.chart.potentials cimport Join


@cython.final
cdef class Ranking:
    def __init__(self, Forest forest):
        self.forest = forest

    def weigh(self, arcs=(), links=(), double tier_cost=0):
        """Score the lattice's arcs and links, in its order, and charge for each tier climbed."""
        cdef Forest forest = self.forest
        cdef int part
        cdef Key* key
        self.scores.assign(forest.part_count(), 0)
        for part, score in zip(range(1, forest.first_link), arcs):
            self.scores[part] = score
        for part, score in zip(range(forest.first_link, forest.first_other), links):
            self.scores[part] = score
        for part in range(forest.first_other, forest.part_count()):
            key = &forest.parts.keys[part - forest.first_other]
            if key.kind == TIER:
                self.scores[part] = -tier_cost * key.edge
        self.rank()

    def trees(self, int most):
        """Among the first `most` derivations, the rank of the first of each tree.

        An analysis is its heads and labels, so other hosts make no other, and a cycle makes none.
        """
        cdef vector[int] arcs
        cdef Placement word
        cdef set seen = set()
        cdef int rank
        for rank in range(most):
            if not self.reach(GOAL, rank):
                return
            if self.read(rank):
                arcs.clear()
                for word in self.tree:
                    arcs.push_back(word.head + word.label * self.tree.size())
                key = (<char*>arcs.data())[:arcs.size() * sizeof(int)]
                if key not in seen:
                    seen.add(key)
                    yield rank

    def has_more_than(self, int derivations):
        return self.reach(GOAL, derivations)

    def derivation(self, int rank):
        """The score and each word's `Placement`, for a rank that `trees` has given."""
        cdef Placement word
        self.read(rank)
        return self.score_of(GOAL, rank), [
            (word.head, word.label, word.host, word.sense, word.tier) for word in self.tree
        ][1:]

    def has_links(self):
        """Whether any derivation has a discontinuous arc."""
        cdef Edge edge
        for edge in self.forest.edges:
            if edge.join:
                return True
        return False

    def chances(self):
        """Word, head, label and probability, for the arcs and links that derivations use."""
        cdef Lattice lattice = self.forest.lattice
        cdef double chance
        cdef Arc arc
        cdef Link link
        self.share()
        found = []
        for part, arc in enumerate(lattice.arcs, 1):
            if arc.label >= 0 and (chance := self.shares[part]) > 0:
                found.append((lattice.senses[arc.sense].word, arc.head, arc.label, chance))
        for part, link in enumerate(lattice.links, self.forest.first_link):
            if (chance := self.shares[part]) > 0:
                word, head = lattice.valencies[link.dependent], lattice.valencies[link.governor]
                found.append((word.word, head.word, link.label, chance))
        return found

    def count(self):
        """The number of derivations, however large."""
        cdef list counts = [0] * self.forest.items.keys.size()
        cdef Edge edge
        counts[NOTHING] = 1
        for edge in self.forest.edges:
            counts[edge.target] += counts[edge.inner] * counts[edge.outer]
        return counts[GOAL]

    cdef double gain(self, const Edge* edge) noexcept nogil:
        cdef float* scores = self.scores.data()
        cdef double total = <double>scores[edge.parts[0]] + scores[edge.parts[1]]
        cdef Join* join
        cdef int i
        if edge.join:
            join = &self.forest.potentials.joins[edge.join]
            for i in range(join.first, join.first + join.count):
                total += scores[self.forest.first_link + self.forest.potentials.paired[i]]
        return total + scores[edge.parts[2]]

    cdef void rank(self) noexcept nogil:
        """Find each item's best derivation (Viterbi)."""
        cdef size_t items = self.forest.items.keys.size(), i
        cdef Edge* edge
        cdef double score
        self.best.assign(items, -INFINITY)
        self.best_edge.assign(items, -1)
        self.first_edge.clear()
        self.best[NOTHING] = 0
        for i in range(self.forest.edges.size()):
            edge = &self.forest.edges[i]
            score = self.gain(edge) + self.best[edge.inner] + self.best[edge.outer]
            if score > self.best[edge.target]:
                self.best[edge.target], self.best_edge[edge.target] = score, i

    cdef void share(self) noexcept nogil:
        """Find each part's probability (inside-outside). Call `rank` first.

        Weights are taken relative to each item's best derivation, so that none underflows.
        """
        cdef size_t items = self.best.size(), edges = self.forest.edges.size(), i
        cdef Edge* edge
        cdef Join* join
        cdef double flow
        cdef int j
        self.weight.resize(edges)
        self.inside.assign(items, 0)
        self.outside.assign(items, 0)
        self.shares.assign(self.scores.size(), 0)
        self.inside[NOTHING] = 1
        for i in range(edges):
            edge = &self.forest.edges[i]
            self.weight[i] = self.inside[edge.inner] * self.inside[edge.outer] * expf(
                self.gain(edge) + self.best[edge.inner] + self.best[edge.outer]
                - self.best[edge.target]
            )
            self.inside[edge.target] += self.weight[i]
        self.outside[GOAL] = 1  # here, the probability of passing through an item
        for i in range(edges, 0, -1):
            edge = &self.forest.edges[i - 1]
            flow = self.outside[edge.target] * self.weight[i - 1] / self.inside[edge.target]
            self.outside[edge.inner] += flow
            self.outside[edge.outer] += flow
            for j in range(3):
                self.shares[edge.parts[j]] += flow
            if edge.join:
                join = &self.forest.potentials.joins[edge.join]
                for j in range(join.first, join.first + join.count):
                    self.shares[self.forest.first_link + self.forest.potentials.paired[j]] += flow

    cdef bint reach(self, int item, int rank) noexcept nogil:
        """Whether `item` has a derivation of that rank, found lazily (Huang and Chiang, 2005)."""
        if rank == 0 or item == NOTHING:
            return rank == 0 and self.best[item] > -INFINITY
        cdef int edge, lists
        cdef Derivation last
        if self.first_edge.empty():
            self.first_edge.assign(self.best.size(), -1)
            self.lists_of.assign(self.best.size(), -1)
            self.next_edge.resize(self.forest.edges.size())
            self.found.clear()
            self.frontier.clear()
            for edge in range(<int>self.forest.edges.size()):
                self.next_edge[edge] = self.first_edge[self.forest.edges[edge].target]
                self.first_edge[self.forest.edges[edge].target] = edge
        lists = self.lists_of[item]
        if lists < 0:
            lists = self.lists_of[item] = self.found.size()
            self.found.resize(lists + 1)
            self.frontier.resize(lists + 1)
            edge = self.first_edge[item]
            while edge >= 0:
                self.offer(lists, edge, 0, 0)
                edge = self.next_edge[edge]
        # The last derivation found stays on top of the queue until its successors are offered.
        while <int>self.found[lists].size() <= rank and not self.frontier[lists].empty():
            if not self.found[lists].empty():
                last = self.frontier[lists].top()
                self.frontier[lists].pop()
                edge = -last.first.second
                self.offer(lists, edge, -last.second.first, 1 - last.second.second)
                if last.second.second == 0:
                    self.offer(lists, edge, 1 - last.second.first, 0)
            if not self.frontier[lists].empty():
                self.found[lists].push_back(self.frontier[lists].top())
        return rank < <int>self.found[lists].size()

    cdef void offer(self, int lists, int edge, int inner, int outer) noexcept nogil:
        cdef Edge* own = &self.forest.edges[edge]
        cdef double score
        if self.reach(own.inner, inner) and self.reach(own.outer, outer):
            score = (
                self.gain(own) + self.score_of(own.inner, inner) + self.score_of(own.outer, outer)
            )
            self.frontier[lists].push(
                Derivation(pair[double, int](score, -edge), pair[int, int](-inner, -outer))
            )

    cdef double score_of(self, int item, int rank) noexcept nogil:
        return self.found[self.lists_of[item]][rank].first.first if rank else self.best[item]

    cdef void collect(self, int item, int rank) noexcept nogil:
        if item == NOTHING:
            return
        cdef int edge = self.best_edge[item], inner = 0, outer = 0, i
        cdef Derivation derivation
        if rank:
            derivation = self.found[self.lists_of[item]][rank]
            edge = -derivation.first.second
            inner, outer = -derivation.second.first, -derivation.second.second
        cdef Edge* own = &self.forest.edges[edge]
        cdef Join* join = &self.forest.potentials.joins[own.join]
        for i in range(3):
            if own.parts[i]:
                self.parts.push_back(own.parts[i])
        for i in range(join.first, join.first + join.count):
            self.parts.push_back(self.forest.first_link + self.forest.potentials.paired[i])
        self.collect(own.inner, inner)
        self.collect(own.outer, outer)

    cdef bint read(self, int rank) noexcept nogil:
        """Put a reached derivation in `parts` and `tree`. False if its arcs hold a cycle."""
        cdef Key* key
        cdef Arc* arc
        cdef Link* link
        cdef Placement* placed
        cdef int length = self.forest.lattice.length, part, word, start
        self.parts.clear()
        self.collect(GOAL, rank)
        self.tree.assign(length + 1, Placement(0, 0, 0, 0, 0))
        for part in self.parts:
            if part < self.forest.first_link:
                arc = &self.forest.lattice.arcs[part - 1]
                placed = &self.tree[self.forest.lattice.senses[arc.sense].word]
                placed.sense = arc.sense
                if arc.label < 0:
                    placed.host = arc.head
                else:
                    placed.head, placed.label = arc.head, arc.label
            elif part < self.forest.first_other:
                link = &self.forest.lattice.links[part - self.forest.first_link]
                placed = &self.tree[self.forest.lattice.valencies[link.dependent].word]
                placed.head = self.forest.lattice.valencies[link.governor].word
                placed.label = link.label
            else:
                key = &self.forest.parts.keys[part - self.forest.first_other]
                if key.kind == TIER:
                    self.tree[self.forest.lattice.senses[key.sense].word].tier = key.edge
        self.visited.assign(length + 1, 0)
        for start in range(1, length + 1):
            word = start
            while word and not self.visited[word]:
                self.visited[word] = start
                word = self.tree[word].head
            if word and self.visited[word] == start:
                return False
        return True

    cdef bint read_best_tree(self, int tries) noexcept nogil:
        """Read the best derivation without a cycle, if it is among the first `tries`."""
        cdef int rank
        for rank in range(tries):
            if not self.reach(GOAL, rank):
                break
            if self.read(rank):
                return True
        return False

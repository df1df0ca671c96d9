"""CKY for categorial dependency grammar: every derivation of a lattice, packed as a forest.

The items are the split-head items of Eisner and Satta (1999): a word takes its left and its
right dependents apart, each side through an automaton compiled from its types. They also carry
the unpaired valencies of their words. Local types and potentials are thus checked together, and
time is cubic while the number of waiting valencies is bounded.

The forest holds no score. `parsing.chart.ranking` weighs it.
"""

from libc.limits cimport INT_MAX
from libcpp.algorithm cimport sort
from libcpp.pair cimport pair

cimport cython

from parsing.chart.lattice cimport Arc, Sense, Valency

DEFAULT_BUDGET = 6_000_000


cdef inline void push(int* head, vector[int]& links, int member) noexcept nogil:
    links[member] = head[0]
    head[0] = member


@cython.final
cdef class Forest:
    """Work is counted in steps of the chart, never by the clock, and stops at `budget`."""

    def __init__(self, Lattice lattice, automata, long long budget=DEFAULT_BUDGET):
        self.lattice = lattice
        self.budget = budget
        self.potentials = Potentials(lattice)
        self.items = Interner()
        self.parts = Interner()
        self.transitions, self.exits, self.tiers = automata.tables()

    def parse(self):
        cdef Outcome outcome
        with nogil:
            outcome = self.build()
        return outcome

    cdef Outcome build(self) noexcept nogil:
        cdef int word
        self.work = 0
        self.edges.clear()
        self.items.clear()
        self.parts.clear()
        self.items.number(Key(-1, NOTHING, 0, 0, 0, 0))
        self.items.number(Key(-1, GOAL, 0, 0, 0, 0))
        self.next_item.assign(2, -1)
        self.potentials.reset()
        self.index()
        self.find_barriers()
        for word in range(1, self.lattice.length + 1):
            self.grow_left(word)
            self.grow_right(word)
        self.finish()
        if spent(self):
            self.edges.clear()
            return TOO_LARGE
        self.trim()
        return NO_ANALYSIS if self.edges.empty() else PARSED

    cdef void index(self) noexcept nogil:
        cdef int size = self.lattice.length + 2, senses = self.lattice.senses.size(), i, word
        cdef vector[pair[int, int]] order
        cdef Valency* valency
        cdef Arc* arc
        self.open_at.assign(size * size, -1)
        self.sealed.assign(2 * senses, -1)
        self.awaited.assign(senses, -1)

        self.senses_of.assign(size, -1)
        self.next_sense.resize(senses)
        for i in range(senses - 1, -1, -1):
            push(&self.senses_of[self.lattice.senses[i].word], self.next_sense, i)

        self.arcs_from.assign(size, -1)
        self.arcs_to.assign(size, -1)
        self.next_arc.resize(self.lattice.arcs.size())
        for i in range(<int>self.lattice.arcs.size()):
            arc = &self.lattice.arcs[i]
            push(&self.arcs_to[self.lattice.senses[arc.sense].word], self.next_arc, i)
        cdef int following
        for word in range(1, size - 1):
            i, self.arcs_to[word] = self.arcs_to[word], -1
            while i >= 0:
                following, arc = self.next_arc[i], &self.lattice.arcs[i]
                if arc.head > word:
                    push(&self.arcs_from[arc.head], self.next_arc, i)
                else:
                    push(&self.arcs_to[word], self.next_arc, i)
                i = following

        self.valencies_of.assign(2 * size, -1)
        self.next_valency.resize(self.lattice.valencies.size())
        for i in range(<int>self.lattice.valencies.size()):
            if self.lattice.valencies[i].symbol >= 0:
                order.push_back(pair[int, int](-self.lattice.valencies[i].symbol, i))
        sort(order.begin(), order.end())
        for i in range(<int>order.size()):
            valency = &self.lattice.valencies[order[i].second]
            word = 2 * valency.word + valency.opens
            push(&self.valencies_of[word], self.next_valency, order[i].second)

    cdef void find_barriers(self) noexcept nogil:
        """Find the halves that would shut in every possible head of a word outside them.

        A right half that ends at e may be sealed only if its head lies after barrier[e, RIGHT],
        and likewise on the left. This makes the chart linear where the lattice leaves no choice.
        """
        cdef int length = self.lattice.length, word, edge, i, head, lowest, highest
        self.scratch.resize(2 * length + 2)
        self.barrier.resize(2 * length + 2)
        for word in range(length + 1):
            self.scratch[2 * word], self.scratch[2 * word + 1] = INT_MAX, -1
            self.barrier[2 * word + LEFT], self.barrier[2 * word + RIGHT] = INT_MAX, 0
        for i in range(<int>self.lattice.arcs.size()):
            head = self.lattice.arcs[i].head
            word = self.lattice.senses[self.lattice.arcs[i].sense].word
            self.scratch[2 * word] = min(self.scratch[2 * word], head)
            self.scratch[2 * word + 1] = max(self.scratch[2 * word + 1], head)
        for word in range(1, length + 1):
            lowest, highest = self.scratch[2 * word], self.scratch[2 * word + 1]
            if highest < 0:
                continue
            for edge in range(highest, word):
                self.barrier[2 * edge + RIGHT] = max(self.barrier[2 * edge + RIGHT], lowest)
            for edge in range(word + 1, lowest + 1):
                self.barrier[2 * edge + LEFT] = min(self.barrier[2 * edge + LEFT], highest)

    cdef void grow_left(self, int word) noexcept nogil:
        """Make every left half of `word`. All that ends before it is already in the chart."""
        cdef int arc = self.arcs_from[word], sense, inner, half, item, outer, edge, first
        self.open_left.assign(word + 2, -1)
        self.start(word, LEFT)
        while arc >= 0 and not spent(self):
            sense = self.lattice.arcs[arc].sense
            first = self.items.keys.size()
            inner = self.sealed[2 * sense + RIGHT]
            while inner >= 0 and not spent(self):
                half = self.open_left[self.items.keys[inner].edge + 1]
                while half >= 0:
                    self.attach(LEFT, half, arc, inner)
                    half = self.next_item[half]
                inner = self.next_item[inner]
            for item in range(first, <int>self.items.keys.size()):
                outer = self.sealed[2 * sense + LEFT]
                while outer >= 0 and not spent(self):
                    self.complete(LEFT, item, outer)
                    outer = self.next_item[outer]
            arc = self.next_arc[arc]
        for edge in range(1, word + 1):
            half = self.open_left[edge] if word < self.barrier[2 * edge + LEFT] else -1
            while half >= 0:
                self.seal(LEFT, half)
                half = self.next_item[half]

    cdef void grow_right(self, int word) noexcept nogil:
        """Attach `word` to the heads before it, and make every right half that ends there."""
        cdef int size = self.lattice.length + 2, arc = self.arcs_to[word]
        cdef int head, inner, half, item, outer, first
        while arc >= 0:
            head = self.lattice.arcs[arc].head
            inner = self.sealed[2 * self.lattice.arcs[arc].sense + LEFT] if head else -1
            while inner >= 0 and not spent(self):
                half = self.open_at[head * size + self.items.keys[inner].edge - 1]
                while half >= 0:
                    self.attach(RIGHT, half, arc, inner)
                    half = self.next_item[half]
                inner = self.next_item[inner]
            arc = self.next_arc[arc]
        self.start(word, RIGHT)
        for head in range(word, self.barrier[2 * word + RIGHT], -1):
            first = self.items.keys.size()
            half = self.open_at[head * size + word]
            while half >= 0:
                self.seal(RIGHT, half)
                half = self.next_item[half]
            for outer in range(first, <int>self.items.keys.size()):
                item = self.awaited[self.items.keys[outer].sense]
                while item >= 0 and not spent(self):
                    self.complete(RIGHT, item, outer)
                    item = self.next_item[item]

    cdef void start(self, int word, int side) noexcept nogil:
        """Make the halves of `word` that have no dependent yet."""
        cdef int sense = self.senses_of[word]
        cdef Sense* own
        while sense >= 0:
            own = &self.lattice.senses[sense]
            self.chosen.clear()
            if own.valency >= 0 and self.lattice.valencies[own.valency].opens == side:
                self.chosen.push_back(own.valency)
            self.take_valencies(
                sense, side, own.right if side else own.left, self.valencies_of[2 * word + side], 0
            )
            sense = self.next_sense[sense]

    cdef void take_valencies(
        self, int sense, int side, int state, int valency, int taken
    ) noexcept nogil:
        """Try each multiset of a governor's valencies; `valency` is in `chosen` `taken` times."""
        cdef int word = self.lattice.senses[sense].word, waiting
        self.work += 1
        if (state == 0 and self.lattice.strict) or spent(self):
            return
        if valency < 0:
            waiting = self.potentials.number(self.chosen)
            if self.potentials.fits(waiting, 2 * word + side, 2 * word + side):
                self.add(
                    Key(OPEN + side, sense, -1, word, state, waiting),
                    open_list(self, side, word, word), NOTHING, NOTHING, 0, 0,
                )
            return
        cdef Valency* own = &self.lattice.valencies[valency]
        if taken >= own.least:
            self.take_valencies(sense, side, state, self.next_valency[valency], 0)
        if taken < own.most and <int>self.chosen.size() < self.lattice.most_waiting:
            self.chosen.push_back(valency)
            self.take_valencies(
                sense, side, self.transitions[state, own.symbol], valency, taken + 1
            )
            self.chosen.pop_back()

    cdef void attach(self, int side, int half, int arc, int inner) noexcept nogil:
        """An open half of the head + the dependent's inner half → an ARC item."""
        cdef Key own = self.items.keys[half], other = self.items.keys[inner]
        cdef Sense* sense = &self.lattice.senses[own.sense]
        cdef int word = self.lattice.senses[other.sense].word, join, unlisted
        cdef int state = self.transitions[own.state, self.lattice.arcs[arc].symbol]
        self.work += 1
        if (state == 0 and self.lattice.strict) or not sense.first <= word <= sense.last:
            return
        if side == LEFT:
            join = self.join(other.waiting, own.waiting, 2 * word + 1, 2 * sense.word)
        else:
            join = self.join(own.waiting, other.waiting, 2 * sense.word + 1, 2 * word)
        if join >= 0:
            unlisted = -1
            self.add(
                Key(ARC + side, own.sense, arc, other.state, state, left_waiting(self, join)),
                &self.awaited[other.sense] if side == RIGHT else &unlisted, half, inner, join, 0,
            )

    cdef void complete(self, int side, int item, int outer) noexcept nogil:
        """An ARC item + the dependent's outer half → an open half of the head."""
        cdef Key own = self.items.keys[item], other = self.items.keys[outer]
        cdef Sense* sense = &self.lattice.senses[own.sense]
        cdef int tier = self.tier(own.edge, other.state), join
        self.work += 1
        if tier < 0 or not sense.first <= other.edge <= sense.last:
            return
        if side == LEFT:
            join = self.join(other.waiting, own.waiting, 2 * other.edge, 2 * sense.word)
        else:
            join = self.join(own.waiting, other.waiting, 2 * sense.word + 1, 2 * other.edge + 1)
        if join >= 0:
            self.add(
                Key(
                    OPEN + side, own.sense, own.arc if self.lattice.higher_order else -1,
                    other.edge, own.state, left_waiting(self, join),
                ),
                open_list(self, side, sense.word, other.edge), item, outer, join, tier,
            )

    cdef void seal(self, int side, int half) noexcept nogil:
        cdef Key own = self.items.keys[half]
        cdef int exit = self.exits[own.state]
        self.work += 1
        if exit >= 0 or not self.lattice.strict:
            self.add(
                Key(SEALED + side, own.sense, -1, own.edge, exit, own.waiting),
                &self.sealed[2 * own.sense + side], half, NOTHING, 0, 0,
            )

    cdef void finish(self) noexcept nogil:
        """Join the two halves of each word that may be the root."""
        cdef int arc, sense, left, right, tier, join
        cdef Key first, second
        for arc in range(<int>self.lattice.arcs.size()):
            sense = self.lattice.arcs[arc].sense
            left = self.sealed[2 * sense + LEFT] if self.lattice.arcs[arc].head == 0 else -1
            while left >= 0:
                first = self.items.keys[left]
                right = self.sealed[2 * sense + RIGHT] if first.edge == 1 else -1
                while right >= 0 and not spent(self):
                    second = self.items.keys[right]
                    if second.edge != self.lattice.length:
                        break
                    self.work += 1
                    tier, join = self.tier(first.state, second.state), 0
                    if first.waiting or second.waiting:
                        join = self.potentials.join(first.waiting, second.waiting, True)
                    if tier >= 0 and left_waiting(self, join) == 0:
                        self.edges.push_back(new_edge(GOAL, left, right, join, tier))
                        self.edges.back().parts[1] = 1 + arc
                    right = self.next_item[right]
                left = self.next_item[left]

    cdef int tier(self, int left_exit, int right_exit) noexcept nogil:
        """The best tier of a type that has both halves, or -1 if the word may not stand so."""
        cdef int tier = BACKOFF
        if left_exit >= 0 and right_exit >= 0:
            tier = self.tiers[left_exit + right_exit]
        return -1 if tier == BACKOFF and self.lattice.strict else tier

    cdef int join(self, int left, int right, int first, int last) noexcept nogil:
        """Join two potentials over half-positions `first` to `last`; -1 if that leads nowhere."""
        if left == 0 and right == 0:
            return 0
        cdef int join = self.potentials.join(left, right, False)
        return join if self.potentials.fits(left_waiting(self, join), first, last) else -1

    cdef void add(
        self, Key item, int* listed, int inner, int outer, int join, int note
    ) noexcept nogil:
        cdef int target = self.items.number(item)
        if target == <int>self.next_item.size():
            self.work += 1
            self.next_item.push_back(listed[0])
            listed[0] = target
        self.edges.push_back(new_edge(target, inner, outer, join, note))

    cdef void trim(self) noexcept nogil:
        """Keep only the edges of whole derivations, and name their parts."""
        cdef size_t kept = 0, i
        cdef Edge* edge
        self.first_link = 1 + self.lattice.arcs.size()
        self.first_other = self.first_link + self.lattice.links.size()
        self.scratch.assign(self.items.keys.size(), False)
        self.scratch[GOAL] = True
        for i in range(self.edges.size(), 0, -1):
            edge = &self.edges[i - 1]
            if self.scratch[edge.target]:
                self.scratch[edge.inner] = self.scratch[edge.outer] = True
        for i in range(self.edges.size()):
            if self.scratch[self.edges[i].target]:
                self.edges[kept] = self.edges[i]
                self.name_parts(&self.edges[kept])
                kept += 1
        self.edges.resize(kept)

    cdef void name_parts(self, Edge* edge) noexcept nogil:
        cdef Key* target = &self.items.keys[edge.target]
        cdef int previous = self.items.keys[edge.inner].arc
        if edge.parts[0]:  # until now, the tier of the dependent that the edge completes
            edge.parts[0] = self.part(TIER, self.items.keys[edge.outer].sense, 0, edge.parts[0])
        elif target.kind >= ARC:
            edge.parts[0] = 1 + target.arc
            if self.lattice.higher_order:
                edge.parts[1] = self.part(SIBLINGS, 0, target.arc, previous)
                edge.parts[2] = self.part(GRANDPARENT, target.sense, target.arc, 0)
        elif target.kind >= SEALED and self.lattice.higher_order:
            edge.parts[0] = self.part(STOP, target.sense, previous, target.kind - SEALED)

    cdef int part(self, int kind, int sense, int arc, int edge) noexcept nogil:
        return self.first_other + self.parts.number(Key(kind, sense, arc, edge, 0, 0))


cdef inline bint spent(Forest forest) noexcept nogil:
    return forest.work + forest.potentials.work > forest.budget


cdef inline int left_waiting(Forest forest, int join) noexcept nogil:
    return forest.potentials.joins[join].potential


cdef inline int* open_list(Forest forest, int side, int head, int edge) noexcept nogil:
    if side == LEFT:
        return &forest.open_left[edge]
    return &forest.open_at[head * (forest.lattice.length + 2) + edge]


cdef inline Edge new_edge(int target, int inner, int outer, int join, int tier) noexcept nogil:
    cdef Edge edge
    edge.target, edge.inner, edge.outer, edge.join = target, inner, outer, join
    edge.parts[0], edge.parts[1], edge.parts[2] = tier, 0, 0
    return edge

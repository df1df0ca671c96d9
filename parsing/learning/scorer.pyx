"""Ranks the trees of the chart with a conditional random field over their parts.

It sees arcs, anchors, adjacent siblings, grandparents, where a side stops, and grammar tiers.
"""

from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

cimport cython

from parsing.chart.forest cimport BACKOFF, GOAL, GRANDPARENT, STOP, TIER, Forest, Outcome
from parsing.chart.interner cimport Key
from parsing.chart.ranking cimport Placement, Ranking
from parsing.grammar.lifting cimport lift
from parsing.learning.features cimport MAX_TEMPLATES, Fact, Features, band
from parsing.learning.linear cimport Linear
from parsing.learning.pairs cimport Pairs
from parsing.learning.proposals cimport Proposal, Proposer

from parsing.grammar.dictionary import OUTRANKED

cdef enum:
    NO_LABEL = 1 << 20
    ANCHORED = 1 << 21
    TRIES = 50  # derivations read in search of one without a cycle

# The weight of an attachment's own log probability, on which the features build.
cdef float TRUST = 0.6
# The error of a wrong label and of a wrong host, beside 1 for a wrong head.
cdef float LABEL_COST = 0.5, HOST_COST = 0.1
# Training with a margin spreads the scores more widely than probabilities would.
cdef float TEMPERATURE = 1.5
# What it costs a word to leave a written grammar.
cdef float OUTRANKING = 12
cdef int outranked = OUTRANKED


@cython.final
cdef class TreeScorer:
    cdef Linear model
    cdef Features arcs, anchors, siblings, grandparents, stops, tiers
    cdef Pairs pairs
    cdef Proposer proposer
    cdef Forest forest
    cdef readonly Ranking ranking
    cdef float least, least_displaced
    cdef bint has_written
    cdef vector[uint32_t] keys
    cdef vector[int] first_key  # [part], and one more
    cdef vector[char] used
    cdef vector[float] costs  # [arc]
    cdef vector[float] demand  # [head * labels + label]: the sum of the chances of such arcs

    def __init__(
        self, Linear model, features, Pairs pairs, Proposer proposer, Forest forest, float least,
        float least_displaced, bint has_written,
    ):
        self.model, self.pairs, self.proposer, self.forest = model, pairs, proposer, forest
        self.arcs, self.anchors, self.siblings, self.grandparents, self.stops, self.tiers = features
        self.ranking = Ranking(forest)
        self.least, self.least_displaced, self.has_written = least, least_displaced, has_written

    cdef bint chart(self, int sentence, bint learning) noexcept nogil:
        """Build and score the forest, pruning harder each time that it is too large."""
        cdef float tightness = 1
        cdef Outcome outcome
        while True:
            self.proposer.propose(
                sentence, self.least * tightness, self.least_displaced * tightness
            )
            outcome = self.forest.build()
            if outcome != Outcome.TOO_LARGE or self.least * tightness > 1:
                break
            tightness *= 5
        if outcome == Outcome.PARSED:
            self.score(learning)
        return outcome == Outcome.PARSED

    cdef void score(self, bint learning) noexcept nogil:
        cdef int parts = self.forest.part_count(), part, first
        cdef Proposal* proposal
        cdef Key* key
        self.count_demand()
        self.used.assign(self.forest.first_link, False)
        for part in range(<int>self.forest.edges.size()):
            for first in range(2):
                if self.forest.edges[part].parts[first] < self.forest.first_link:
                    self.used[self.forest.edges[part].parts[first]] = True
        self.first_key.assign(parts + 1, 0)
        self.ranking.scores.assign(parts, 0)
        cdef float* scores = self.ranking.scores.data()
        for part in range(1, parts):
            first = self.first_key[part]
            if <int>self.keys.size() < first + 2 * MAX_TEMPLATES:
                self.keys.resize(2 * first + 2 * MAX_TEMPLATES)
            if part >= self.forest.first_other:
                key = &self.forest.parts.keys[part - self.forest.first_other]
                first += self.describe_part(&self.keys[first], key)
                if key.kind == TIER and key.edge >= outranked and self.has_written:
                    scores[part] = -OUTRANKING
            elif part < self.forest.first_link and self.used[part]:
                proposal = &self.proposer.proposals[part - 1]
                first += self.describe_arc(&self.keys[first], proposal)
                scores[part] = TRUST * proposal.odds
            self.first_key[part + 1] = first
        if learning:
            self.model.shuffle()
            self.model.drop(self.keys.data(), self.first_key[parts])
        for part in range(1, parts):
            first = self.first_key[part]
            scores[part] += self.model.score(&self.keys[first], self.first_key[part + 1] - first)

    cdef void count_demand(self) noexcept nogil:
        cdef int labels = self.proposer.symbols.shape[0], width = self.proposer.heads.shape[1]
        cdef int word, place, row
        self.demand.assign((self.proposer.length + 1) * labels, 0)
        for word in range(1, self.proposer.length + 1):
            row = self.proposer.root + word
            for place in range(self.proposer.options[word]):
                self.demand[
                    self.proposer.heads[row, place] * labels + self.proposer.labels[row, place]
                ] += self.proposer.chances[word * width + place]

    cdef int describe_arc(self, uint32_t* keys, const Proposal* arc) noexcept nogil:
        cdef uint32_t facts[<int>Fact.FACT_COUNT]
        cdef int root = self.proposer.root, head = root + arc.governor, word = root + arc.word
        cdef float rivals = (
            self.demand[arc.governor * self.proposer.symbols.shape[0] + arc.label]
            - self.proposer.chances[arc.word * self.proposer.heads.shape[1] + arc.place]
        )
        self.pairs.describe(facts, head, word, head == root)
        facts[<int>Fact.label] = arc.label
        facts[<int>Fact.odds] = band(arc.odds)
        facts[<int>Fact.guided] = arc.governor == self.proposer.guide[arc.word]
        facts[<int>Fact.rivals] = level(rivals)
        facts[<int>Fact.crossing] = level(arc.crossing)
        self.arcs.fill(keys, head, word, 0, facts)
        if not arc.host:
            return self.arcs.size
        facts[<int>Fact.other_label] = self.proposer.guide_labels[arc.governor]
        # Where the host stands, and whether it is the governor's own head.
        facts[<int>Fact.other_side] = (
            (arc.host < arc.word) + 2 * (arc.host < arc.governor)
            + 4 * (arc.host == self.proposer.guide[arc.governor])
        )
        self.anchors.fill(keys + self.arcs.size, head, word, root + arc.host, facts)
        return self.arcs.size + self.anchors.size

    cdef int describe_part(self, uint32_t* keys, const Key* part) noexcept nogil:
        cdef uint32_t facts[<int>Fact.FACT_COUNT]
        cdef int root = self.proposer.root, head, word, other, gap
        cdef Proposal* own = self.proposer.proposals.data() + part.sense
        cdef Proposal* arc = self.proposer.proposals.data() + part.arc
        if part.kind == TIER:
            if part.edge == outranked:
                return 0
            facts[<int>Fact.tier] = BACKOFF if part.edge == BACKOFF else 1
            facts[<int>Fact.label] = category(own)
            self.tiers.fill(keys, root + own.governor, root + own.word, 0, facts)
            return self.tiers.size
        if part.kind == STOP:
            facts[<int>Fact.side], facts[<int>Fact.other_label] = part.edge, category(own)
            facts[<int>Fact.label] = category(arc) if part.arc >= 0 else NO_LABEL
            word = arc.word if part.arc >= 0 else 0
            self.stops.fill(keys, root + own.word, root + word, root + own.governor, facts)
            return self.stops.size
        head = arc.host if arc.host else arc.governor
        facts[<int>Fact.side], facts[<int>Fact.label] = head < arc.word, category(arc)
        if part.kind == GRANDPARENT:
            facts[<int>Fact.other_label] = category(own)
            facts[<int>Fact.other_side] = own.governor < head
            self.grandparents.fill(keys, root + head, root + arc.word, root + own.governor, facts)
            return self.grandparents.size
        other, facts[<int>Fact.other_label] = 0, NO_LABEL
        if part.edge >= 0:
            own = &self.proposer.proposals[part.edge]
            other, facts[<int>Fact.other_label] = own.word, category(own)
        gap = arc.word - (other if other else head)
        gap = max(gap, -gap)
        facts[<int>Fact.distance] = (gap > 1) + (gap > 2) + (gap > 4) + (gap > 8)
        self.siblings.fill(keys, root + head, root + arc.word, root + other, facts)
        return self.siblings.size

    cdef void find_closest(self, const int* heads, const int* labels) noexcept nogil:
        """Put each arc's error in `costs`, and read the best derivation among the least wrong."""
        cdef int length = self.proposer.length, part
        cdef vector[int] hosts = vector[int](length + 1), indices = vector[int](length + 1)
        cdef vector[float] scores = self.ranking.scores
        cdef Proposal* arc
        cdef float cost
        lift(heads, labels, length, hosts.data(), indices.data())
        self.costs.clear()
        for part in range(<int>self.proposer.proposals.size()):
            arc = &self.proposer.proposals[part]
            cost = LABEL_COST * (arc.label != labels[arc.word])
            if arc.governor != heads[arc.word]:
                cost += 1
            elif (arc.host if arc.host else arc.governor) != hosts[arc.word]:
                cost += HOST_COST
            self.costs.push_back(cost)
            self.ranking.scores[1 + part] = scores[1 + part] - 1000 * cost
        self.ranking.rank()
        if not self.ranking.read_best_tree(TRIES):
            self.ranking.read(0)
        self.ranking.scores.swap(scores)

    def learn(
        self, const int[::1] sentences, const int[::1] heads, const int[::1] labels, float margin
    ):
        """One pass of softmax-margin training, towards the best tree that the chart holds.

        The right tree is never added to the lattice: its arcs would stand out by their low odds.
        """
        cdef int turn, part, first
        cdef double* shares
        with nogil:
            for turn in range(sentences.shape[0]):
                if not self.chart(sentences[turn], True):
                    continue
                self.find_closest(&heads[self.proposer.root], &labels[self.proposer.root])
                for part in range(1, self.forest.first_link):
                    self.ranking.scores[part] = (
                        self.ranking.scores[part] + margin * self.costs[part - 1]
                    )
                self.ranking.rank()
                self.ranking.share()
                shares = self.ranking.shares.data()
                for part in self.ranking.parts:
                    shares[part] -= 1
                for part in range(1, self.forest.part_count()):
                    first = self.first_key[part]
                    self.model.learn(
                        &self.keys[first], self.first_key[part + 1] - first, shares[part]
                    )

    def closest(
        self, const int[::1] sentences, const int[::1] heads, const int[::1] labels,
        int[:, ::1] trees,
    ):
        """Write the chart's tree that is nearest to the given one: the paper's best analysis."""
        cdef int turn
        cdef bint parsed
        with nogil:
            for turn in range(sentences.shape[0]):
                parsed = self.chart(sentences[turn], False)
                if parsed:
                    self.find_closest(&heads[self.proposer.root], &labels[self.proposer.root])
                self.write_tree(&trees[self.proposer.root, 0], parsed)

    def parse(self, const int[::1] sentences, int[:, ::1] trees, fallback, float[:, ::1] shares):
        """Write each word's row of `trees`, and unless it is None the share of each of its options.

        A sentence with no tree in the chart gets its guide tree, and is marked in `fallback`.
        """
        cdef unsigned char[::1] marks = fallback
        cdef bint parsed, sharing = shares is not None
        cdef int turn
        with nogil:
            for turn in range(sentences.shape[0]):
                parsed = self.chart(sentences[turn], False)
                if parsed:
                    if sharing:
                        self.write_shares(&shares[self.proposer.root, 0], shares.shape[1])
                    self.ranking.rank()
                    parsed = self.ranking.read_best_tree(TRIES)
                marks[sentences[turn]] = not parsed
                self.write_tree(&trees[self.proposer.root, 0], parsed)

    def read(self, int rank, int[:, ::1] trees):
        """Write a derivation of the sentence last parsed, and return its score."""
        self.ranking.read(rank)
        self.write_tree(&trees[self.proposer.root, 0], True)
        return self.ranking.score_of(GOAL, rank)

    cdef void write_tree(self, int* rows, bint parsed) noexcept nogil:
        cdef Placement placed
        cdef int word, place = 0
        for word in range(1, self.proposer.length + 1):
            placed = Placement(self.proposer.guide[word], self.proposer.guide_labels[word], 0, 0, 0)
            if parsed:
                placed = self.ranking.tree[word]
                place = self.proposer.proposals[placed.sense].place
            rows += 5
            rows[0], rows[1], rows[2] = placed.head, placed.label, placed.host
            rows[3], rows[4] = placed.tier, place

    cdef void write_shares(self, float* rows, int width) noexcept nogil:
        cdef vector[float] scores = self.ranking.scores
        cdef Proposal* arc
        cdef size_t part
        for part in range(scores.size()):
            self.ranking.scores[part] = scores[part] / TEMPERATURE
        self.ranking.rank()
        self.ranking.share()
        self.ranking.scores.swap(scores)
        for part in range(self.proposer.proposals.size()):
            arc = &self.proposer.proposals[part]
            rows[arc.word * width + arc.place] += self.ranking.shares[1 + part]


cdef inline uint32_t level(float chance) noexcept nogil:
    return (chance > 0.1) + (chance > 0.5) + (chance > 0.9)


cdef inline uint32_t category(const Proposal* arc) noexcept nogil:
    """The label, told apart from its anchor."""
    return arc.label + (ANCHORED if arc.host else 0)

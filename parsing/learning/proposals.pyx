"""Turns each word's likely attachments into a lattice: senses, arcs, anchors and valencies.

Every attachment is its own sense, so a word's dependents can be scored on its head as well. The
derivation of the guide tree is always in the lattice, so with the back-off there is an analysis.
"""

from libc.math cimport expf

cimport cython

from parsing.chart.lattice cimport Arc, Lattice, Link, Sense, Valency
from parsing.grammar.lifting cimport lift

cdef enum:
    MOST_WORDS = 1000  # lifting a longer tree can take minutes, so its lattice stays empty
    MOST_HOSTS = 3
    MOST_WAITING = 3


@cython.final
cdef class Proposer:
    def __init__(self, Lattice lattice, starts, heads, labels, odds, entry, lexicon, displacement):
        self.lattice, self.starts = lattice, starts
        self.heads, self.labels, self.odds = heads, labels, odds
        self.entry, self.senses, self.symbols = entry, lexicon.senses, lexicon.symbols
        self.displacement = displacement
        lattice.higher_order = True

    cdef void propose(self, int sentence, float least, float least_displaced) noexcept nogil:
        """Fill the lattice with the attachments whose probability is at least `least`."""
        cdef int root = self.starts[sentence], length = self.starts[sentence + 1] - root - 1
        cdef int width = self.heads.shape[1], word, place, head
        cdef float chance
        cdef bint only
        cdef Proposal proposal
        self.root, self.length = root, length
        self.lattice.reset(length)
        self.proposals.clear()
        self.guide.resize(length + 1)
        self.guide_labels.resize(length + 1)
        self.hosts.resize(length + 1)
        self.indices.resize(length + 1)
        self.options.assign(length + 1, 0)
        self.chances.resize((length + 1) * width)
        for word in range(1, length + 1):
            self.guide[word] = self.heads[root + word, 0]
            self.guide_labels[word] = self.labels[root + word, 0]
            for place in range(width):
                chance = expf(self.odds[root + word, place])
                if place and (self.heads[root + word, place] < 0 or chance < least):
                    break
                self.chances[word * width + place] = chance
                self.options[word] += 1
        if length > MOST_WORDS:
            return
        self.lattice.most_waiting = max(
            <int>MOST_WAITING,
            lift(
                self.guide.data(), self.guide_labels.data(), length, self.hosts.data(),
                self.indices.data(),
            ),
        )
        for word in range(1, length + 1):
            for place in range(self.options[word]):
                head = self.heads[root + word, place]
                proposal = Proposal(
                    word, head, self.labels[root + word, place], 0, place,
                    self.odds[root + word, place], self.crossing(word, head),
                )
                if place == 0 and self.indices[word]:
                    only = self.options[word] == 1 and proposal.crossing > 0.999
                    if not only:
                        self.add(proposal, 0, -1)
                    proposal.host = self.hosts[word]
                    self.displace(proposal, self.indices[word], only)
                    continue
                self.add(proposal, 0, -1)
                if head and (
                    self.chances[word * width + place]
                    * proposal.crossing
                    * self.displacement[proposal.label, <int>(head < word)]
                    > least_displaced
                ):
                    self.displace(proposal, 1, False)

    cdef float crossing(self, int word, int head) noexcept nogil:
        """The highest chance that a word under the arc has its head outside it."""
        cdef int left = min(word, head), right = max(word, head), between, place, other
        cdef float highest = 0, outside
        if head == 0:
            return 0
        for between in range(left + 1, right):
            outside = 0
            for place in range(self.options[between]):
                other = self.heads[self.root + between, place]
                if other < left or other > right:
                    outside += self.chances[between * self.heads.shape[1] + place]
            highest = max(highest, outside)
        return highest

    cdef void displace(self, Proposal proposal, int index, bint forced) noexcept nogil:
        """Propose a discontinuous arc, hosted by `proposal.host` or above its governor."""
        cdef int form = 2 * index - 1 + (proposal.governor < proposal.word)
        cdef int valency = self.add_valencies(proposal, form, forced)
        cdef int hosts[MOST_HOSTS]
        cdef int count = 0, width = self.heads.shape[1], place, host, _step, i
        if proposal.host:
            hosts[0], count = proposal.host, 1
        for place in range(self.options[proposal.governor]):
            if self.chances[proposal.governor * width + place] < 0.1:
                continue
            host = self.heads[self.root + proposal.governor, place]
            for _step in range(3):
                if not host or host == proposal.word or self.crossing(proposal.word, host) < 0.7:
                    break
                host = self.guide[host]
            for i in range(count):
                if hosts[i] == host:
                    host = 0
            if host and host != proposal.word and host != proposal.governor and count < MOST_HOSTS:
                hosts[count] = host
                count += 1
        for i in range(count):
            proposal.host = hosts[i]
            self.add(proposal, form, valency)

    cdef int add_valencies(self, Proposal proposal, int form, bint forced) noexcept nogil:
        """Give the dependent a valency, and its governor the dual, once more."""
        cdef int pair = form * self.symbols.shape[0] + proposal.label, governor
        cdef bint opens = proposal.word < proposal.governor
        cdef vector[Valency]* valencies = &self.lattice.valencies
        cdef int count = valencies.size()
        for governor in range(count + 1):
            if governor == count:
                valencies.push_back(Valency(
                    proposal.governor, pair, not opens, False,
                    self.symbols[proposal.label, min(form, self.symbols.shape[1] - 1), 1], 0, 0,
                ))
            elif (
                valencies[0][governor].word != proposal.governor
                or valencies[0][governor].pair != pair
                or valencies[0][governor].symbol < 0
            ):
                continue
            valencies[0][governor].most += 1
            valencies[0][governor].least += forced
            valencies.push_back(Valency(proposal.word, pair, opens, False, -1, 0, 1))
            self.lattice.links.push_back(Link(valencies.size() - 1, governor, proposal.label))
            break
        return valencies.size() - 1

    cdef void add(self, Proposal proposal, int form, int valency) noexcept nogil:
        cdef int word = proposal.word, first = 1, last = self.length, head, i
        # The last form stands for every index that the grammar lacks.
        form = min(form, self.symbols.shape[1] - 1)
        cdef const int* starts = &self.senses[self.entry[self.root + word], proposal.label, form, 0]
        # A subtree holds neither the word's governor, which would make a cycle, nor its host.
        for i in range(2):
            head = proposal.host if i else proposal.governor
            if head > word:
                last = min(last, head - 1)
            else:
                first = max(first, head + 1)
        self.lattice.arcs.push_back(Arc(
            proposal.host if form else proposal.governor, self.proposals.size(),
            self.symbols[proposal.label, form, 0], -1 if form else proposal.label,
        ))
        self.lattice.senses.push_back(Sense(word, starts[0], starts[1], valency, first, last))
        self.proposals.push_back(proposal)

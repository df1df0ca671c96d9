"""Feature templates, and the 32-bit keys that they give in training and in prediction.

A template is a list of atoms. "-1.tag" is the tag of the word before; in a template over arcs
a path starts at the head (h), the dependent (d) or a third word (o), and a bare name is a `Fact`:

    h.lemma d.marker.form label distance

A key is the sum of its atoms' values, each times a fixed odd number. The share of each word can
therefore be computed once, and an arc's keys cost one addition a role.
"""

from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

import hashlib

import numpy as np

ROLES = "hdo"


def _odd_number(*names):
    digest = hashlib.blake2s(repr(names).encode(), digest_size=4).digest()
    return int.from_bytes(digest, "little") | 1


cdef class Templates:
    """Templates separated by commas or line ends. Those over single words name no role."""

    cdef readonly int size
    cdef readonly dict atoms  # role, or "" -> [(template, link path, column, multiplier)]
    cdef vector[Term] terms
    cdef object seeds

    def __init__(self, str text, bint over_arcs=False):
        lines = [line.split() for line in text.replace(",", "\n").splitlines() if line.strip()]
        if len(lines) > MAX_TEMPLATES:
            raise ValueError(f"at most {MAX_TEMPLATES} templates fit in one set")
        self.size = len(lines)
        self.seeds = np.array([_odd_number(line) for line in lines], np.uint32)
        self.atoms = {}
        for index, line in enumerate(lines):
            for atom in line:
                multiplier = _odd_number(line, atom)
                role, _, path = atom.partition(".") if over_arcs else ("", "", atom)
                if path:
                    link, _, column = path.rpartition(".")
                    self.atoms.setdefault(role, []).append((index, link, column, multiplier))
                else:
                    self.terms.push_back(Term(index, Fact[atom], multiplier))

    def keys(self, words, str role=""):
        """Shape (rows, templates): each row's keys, or its share of them in `role`."""
        table = np.empty((len(words), self.size), np.uint32)
        table[:] = self.seeds if role in ("", "d") else 0
        cdef uint32_t[:, ::1] out = table
        cdef vector[Term] terms
        cdef vector[const int*] links
        cdef vector[const uint32_t*] columns
        cdef dict link_at = {}, column_at = {}
        for index, link, column, multiplier in self.atoms.get(role, ()):
            if link not in link_at:
                link_at[link] = _link_address(words.link(link))
            if column not in column_at:
                column_at[column] = _column_address(words.columns[column])
            terms.push_back(Term(index, 0, multiplier))
            links.push_back(<const int*><size_t>link_at[link])
            columns.push_back(<const uint32_t*><size_t>column_at[column])
        with nogil:
            _accumulate(&out[0, 0], out.shape[0], self.size, terms, links, columns)
        return table


cdef size_t _link_address(const int[::1] rows):
    return <size_t>&rows[0]


cdef size_t _column_address(const uint32_t[::1] values):
    return <size_t>&values[0]


cdef void _accumulate(
    uint32_t* out,
    Py_ssize_t rows,
    int width,
    vector[Term]& terms,
    vector[const int*]& links,
    vector[const uint32_t*]& columns,
) noexcept nogil:
    cdef Py_ssize_t first = 0, row, last
    cdef size_t atom
    cdef uint32_t multiplier
    cdef uint32_t* target
    cdef const int* link
    cdef const uint32_t* column
    # Rows go in blocks that stay in the first cache while every atom passes over them.
    while first < rows:
        last = min(first + 48, rows)
        for atom in range(terms.size()):
            target = out + terms[atom].template_index
            multiplier, link, column = terms[atom].multiplier, links[atom], columns[atom]
            for row in range(first, last):
                target[row * width] += multiplier * column[link[row]]
        first = last


cdef class Features:
    """Templates over arcs, bound to a batch of words."""

    def __init__(self, Templates templates, words):
        cdef const uint32_t[:, ::1] table
        self.size = templates.size
        self.terms = templates.terms
        self.tables = []
        for index, role in enumerate(ROLES):
            self.roles[index] = NULL
            if role != "o" or role in templates.atoms:
                table = templates.keys(words, role)
                self.tables.append(table)
                self.roles[index] = &table[0, 0]

    cdef void fill(
        self, uint32_t* keys, int head, int dependent, int other, const uint32_t* facts
    ) noexcept nogil:
        """Write one key for each template. The three words are rows of the batch."""
        cdef int size = self.size, i
        cdef const uint32_t* first = self.roles[0] + <size_t>head * size
        cdef const uint32_t* second = self.roles[1] + <size_t>dependent * size
        for i in range(size):
            keys[i] = first[i] + second[i]
        if self.roles[2]:
            first = self.roles[2] + <size_t>other * size
            for i in range(size):
                keys[i] += first[i]
        cdef const Term* terms = self.terms.data()
        size = self.terms.size()
        for i in range(size):
            keys[terms[i].template_index] += terms[i].multiplier * facts[terms[i].fact]

"""How a grammar derives a given tree: each word's host, and the index of its valency."""

from libcpp.vector cimport vector


def derive(heads, labels):
    """Hosts and valency indices for a tree; `labels` are numbers.

    A word is displaced where its host differs from its head. Indices count from 1, and a
    projective arc has 0.
    """
    cdef vector[int] head = [0, *heads], label = [0, *labels]
    cdef vector[int] hosts = head, indices = head
    lift(head.data(), label.data(), len(heads), hosts.data(), indices.data())
    return list(hosts)[1:], list(indices)[1:]


cdef int lift(
    const int* heads, const int* labels, int length, int* hosts, int* indices
) noexcept nogil:
    """Fill `hosts` and `indices` from entry 1 on, and return the number of displaced words.

    The shortest non-projective arc, the leftmost on ties, is lifted one step until none is left.
    """
    cdef int word, other, displaced = 0
    for word in range(1, length + 1):
        hosts[word], indices[word] = heads[word], 0
    while True:
        word = shortest_nonprojective(hosts, length)
        if not word:
            break
        hosts[word] = hosts[hosts[word]]
    # FA pairing cannot cross two arcs of one name, so a crossing arc takes the next index.
    for word in range(1, length + 1):
        if hosts[word] == heads[word]:
            continue
        displaced += 1
        indices[word] = other = 1
        while other < word:
            if (
                indices[other] == indices[word]
                and labels[other] == labels[word]
                and (heads[other] < other) == (heads[word] < word)
                and cross(word, heads[word], other, heads[other])
            ):
                indices[word] += 1
                other = 0
            other += 1
    return displaced


cdef inline bint cross(int a, int b, int c, int d) noexcept nogil:
    if a > b:
        a, b = b, a
    if c > d:
        c, d = d, c
    return a < c < b < d or c < a < d < b


cdef int shortest_nonprojective(const int* heads, int length) noexcept nogil:
    cdef vector[int] table = vector[int](4 * (length + 1))
    cdef int* child = table.data()
    cdef int* sibling = child + length + 1
    # Word h dominates w when entry[h] <= entry[w] < leave[h].
    cdef int* entry = sibling + length + 1
    cdef int* leave = entry + length + 1
    cdef int word, head, between, left, right, clock = 1, best = 0, best_left = 0, best_size = 0
    for word in range(1, length + 1):
        sibling[word], child[heads[word]] = child[heads[word]], word
    word = 0
    while word or child[0]:
        if child[word]:
            head, word = word, child[word]
            child[head], entry[word] = sibling[word], clock
            clock += 1
        else:
            leave[word], word = clock, heads[word]
    for word in range(1, length + 1):
        head = heads[word]
        left, right = min(word, head), max(word, head)
        if not head or best and (
            right - left > best_size or right - left == best_size and left >= best_left
        ):
            continue
        for between in range(left + 1, right):
            if not entry[head] <= entry[between] < leave[head]:
                best, best_left, best_size = word, left, right - left
                break
    return best

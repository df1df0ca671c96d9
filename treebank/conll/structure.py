"""Properties of a dependency tree given as heads: word 1's head comes first, and 0 is the root."""

from collections.abc import Sequence


def cycle(heads: Sequence[int]) -> list[int]:
    """The words of one cycle, in order of position; empty if there is none.

    >>> cycle([2, 3, 2, 0])
    [2, 3]
    """
    reached_from = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        word = start
        while word and not reached_from[word]:
            reached_from[word] = start
            word = heads[word - 1]
        if word and reached_from[word] == start:
            members = [word]
            while (word := heads[word - 1]) != members[0]:
                members.append(word)
            return sorted(members)
    return []


def nonprojective(heads: Sequence[int]) -> list[int]:
    """The words whose arc passes over a word that their head does not dominate.

    >>> nonprojective([4, 6, 4, 0, 6, 4])  # Elle en a goûté la moitié
    [2]
    """
    # Bit w of below[h] is set when h dominates w, so each arc is tested in one step.
    below = [0] * (len(heads) + 1)
    waiting = [0] * (len(heads) + 1)
    for head in heads:
        waiting[head] += 1
    ready = [word for word in range(1, len(heads) + 1) if not waiting[word]]
    for word in ready:
        head = heads[word - 1]
        below[head] |= below[word] | 1 << word
        waiting[head] -= 1
        if head and not waiting[head]:
            ready.append(head)
    return [
        word
        for word, head in enumerate(heads, 1)
        if head and ((1 << max(word, head)) - (2 << min(word, head))) & ~below[head]
    ]


def is_projective_tree(heads: Sequence[int]) -> bool:
    """Whether there is neither a cycle nor a non-projective arc: the usual case, in one pass.

    >>> is_projective_tree([2, 0, 2]), is_projective_tree([3, 0, 2]), is_projective_tree([2, 1])
    (True, False, False)
    """
    # An arc-eager parse. A word leaves the stack only when it has its head, and hangs from a
    # word below it or from the new word, so all that is left must hang from the root.
    stack = [0]
    due = [0, *heads]  # The head that each word still waits for, or 0 once it has it.
    waiting = 0
    for word, head in enumerate(heads, 1):
        if waiting:
            for depth in range(len(stack) - 1, 0, -1):
                wanted = due[stack[depth]]
                if wanted == word:
                    del stack[depth:]
                    waiting -= 1
                elif wanted:
                    break
        if head < word:
            while (top := stack[-1]) != head:
                if due[top] or not top:
                    return False
                stack.pop()
            due[word] = 0
        else:
            waiting += 1
        stack.append(word)
    return not waiting

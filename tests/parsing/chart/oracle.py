"""Categorial dependency grammar by brute force, sharing no code with the chart."""

import re
from functools import cache
from itertools import product

from parsing.grammar.types import Argument, Grammar, Side, Type, Valency
from treebank.conll.structure import cycle, nonprojective

LABELS = ("a", "b")
ANCHORS = ("#p", "#q")
WORDS = ("x", "y", "z")
_LETTERS = dict(zip((*LABELS, *ANCHORS, "S"), "abpqS", strict=True))


def random_grammar(random):
    names = LABELS + ANCHORS
    # Tight grammars try the automata. Loose ones, whose valencies often meet, try the pairing.
    loose = random.random() < 0.5
    valencies = LABELS[: random.randint(1, 2)]

    def side():
        if loose:
            return Side(anywhere=tuple(random.sample(names, random.randint(2, 4))))
        arguments = [
            Argument(
                tuple(random.sample(names, random.randint(1, 4))), random.choice("  ??***+").strip()
            )
            for _ in range(random.choice([0, 1, 1, 1, 2]))
        ]
        return Side(tuple(arguments), tuple(random.sample(names, random.choice([0, 0, 1, 2]))))

    def one_type():
        potential = [
            Valency(
                random.choice("↖↗"), random.choice(valencies), random.choice(["", "?", "*", "*"])
            )
            for _ in range(random.choice([1, 2, 2] if loose else [0, 0, 1, 2]))
        ]
        heads = tuple(random.sample([*LABELS, "S"], random.randint(1, 2)))
        if random.random() < 0.4:
            heads = tuple(random.sample(ANCHORS, random.randint(1, 2)))
            potential.append(Valency(random.choice("↙↘"), random.choice(valencies)))
        random.shuffle(potential)
        return Type(heads, side(), side(), tuple(potential))

    words = {word: [one_type() for _ in range(random.randint(1, 3))] for word in WORDS}
    return Grammar(words=words, queued=random.sample(LABELS, random.choice([0, 0, 1, 2])))


def analyses(grammar, words):
    """The set of all (heads, labels)."""
    found, pairings = set(), {}
    options = [[(own, head) for own in grammar.words[word] for head in own.heads] for word in words]
    for chosen in product(*options):
        types, categories = zip(*chosen, strict=True)
        # No type here takes S, so only the root has it.
        if categories.count("S") != 1:
            continue
        if types not in pairings:
            pairings[types] = {
                tuple(sorted(own.items())) for own in _pairings(types, grammar.queued)
            }
        candidates = projective_trees(len(words)) if pairings[types] else ()
        skeletons = [own for own in candidates if _fits(own, types, categories)]
        for links in map(dict, pairings[types]):
            for hosts in skeletons:
                arcs = [
                    links.get(w, own)
                    for w, own in enumerate(zip(hosts, categories, strict=True), 1)
                ]
                heads, labels = zip(*arcs, strict=True)
                if not cycle(heads):
                    found.add((heads, labels))
    return found


@cache
def trees(length):
    every = product(range(length + 1), repeat=length)
    return [heads for heads in every if heads.count(0) == 1 and not cycle(heads)]


@cache
def projective_trees(length):
    return [heads for heads in trees(length) if not nonprojective(heads)]


def _fits(hosts, types, categories):
    if categories[hosts.index(0)] != "S":
        return False
    for word, own in enumerate(types, 1):
        taken = [
            (w, _LETTERS[categories[w - 1]]) for w, host in enumerate(hosts, 1) if host == word
        ]
        left = "".join(letter for w, letter in reversed(taken) if w < word)
        right = "".join(letter for w, letter in taken if w > word)
        if not (_pattern(own.left).fullmatch(left) and _pattern(own.right).fullmatch(right)):
            return False
    return True


@cache
def _pattern(side):
    def choice(names):
        return f"[{''.join(_LETTERS[name] for name in names)}]"

    free = f"{choice(side.anywhere)}*" if side.anywhere else ""
    return re.compile(
        free + "".join(f"(?:{choice(n)}{free}){times}" for n, times in side.arguments)
    )


def _pairings(types, queued):
    """For each way to spell the potentials out that balances: {dependent: (governor, label)}."""
    valencies = [(word, own) for word, type_ in enumerate(types, 1) for own in type_.potential]

    def counts(valency):
        dual = {"↖": "↙", "↗": "↘"}.get(valency.arrow)
        partners = sum((own.arrow, own.name) == (dual, valency.name) for _, own in valencies)
        return {"": [1], "?": [0, 1], "*": range(partners + 1)}[valency.times]

    for repeats in product(*(counts(own) for _, own in valencies)):
        spelt = [pair for pair, count in zip(valencies, repeats, strict=True) for _ in range(count)]
        waiting, links = {}, {}
        for word, (arrow, name, _) in spelt:
            pile = waiting.setdefault((arrow in "↙↖", name), [])
            if arrow in "↙↗":
                pile.append(word)
            elif not pile:
                break
            else:
                opener = pile.pop(0 if name in queued else -1)
                dependent, governor = (opener, word) if arrow == "↖" else (word, opener)
                links[dependent] = governor, name
        else:
            if not any(waiting.values()):
                yield links

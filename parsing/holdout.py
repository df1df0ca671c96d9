"""Which of the team's own trees the learning loop keeps from a model, to judge it on them."""

import hashlib
from collections.abc import Collection, Iterable

from parsing.paired import LEAST_SENTENCES
from treebank.conll.sentence import FORM, Sentence

MOST_SENTENCES = 200
# With fewer trees that the active model never saw, a stand-in for it is worth training.
ENOUGH_SENTENCES = 20


def digest(sentence: Sentence) -> str:
    """The same for a sentence's repeats and corrections, in any project."""
    letters = "".join("".join(word[FORM] for word in sentence.words).split())
    return hashlib.blake2s(letters.casefold().encode(), digest_size=6).hexdigest()


def wanted(own: int) -> int:
    """A tenth of the team's trees, and up to a fifth while they are few.

    >>> [wanted(own) for own in (20, 25, 50, 100, 500, 9000)]
    [0, 5, 10, 10, 50, 200]
    """
    count = min(max(own // 10, min(own // 5, 10)), MOST_SENTENCES)
    return count if count >= LEAST_SENTENCES else 0


def choose(
    own: Iterable[str],
    *,
    dev: int,
    earlier: Collection[str],
    seen: Collection[str],
    stand_in: bool,
) -> set[str]:
    """Of the digests of the `own` train sentences, those to hold out beside `dev` others.

    Those held out `earlier` stay so, which lets models be compared from one round to the next.
    New ones follow, though half of them at least are learnt from. Those that the active model
    has `seen` come last, and only if a `stand_in` that forgets them can be trained.
    """
    # Digests are in random order, and in the same one every time.
    digests = sorted(set(own))
    room = max(wanted(len(digests)) - dev, 0)
    unseen = [each for each in digests if each not in seen]
    new = [each for each in unseen if each not in earlier]
    held = [*(each for each in unseen if each in earlier), *new[: len(new) // 2]][:room]
    if stand_in and dev + len(held) < ENOUGH_SENTENCES:
        held += [each for each in digests if each in seen][: room - len(held)]
    return set(held)

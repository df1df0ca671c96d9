"""What can be told of a string's shape without the font that will show it."""

import unicodedata

_NARROW = frozenset("fijlrtI.,:;'’!|()[]- ")
_BROAD = frozenset("mwMWæœÆŒ%@…—жмшщюыЖМШЩЮЫ")


def width(text: str) -> float:
    """The width of `text` in ems of a sans-serif font, erring on the wide side."""
    return sum(map(_advance, text))


def monospace_width(text: str) -> float:
    # Other scripts than ASCII may fall back to a proportional font.
    return sum(0.61 if char.isascii() else max(0.61, _advance(char)) for char in text)


def _advance(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    if char in _NARROW:
        return 0.4
    if char in _BROAD or unicodedata.east_asian_width(char) in "WF":
        return 1.05
    # Past Arabic come the Indic and Southeast Asian scripts, whose letters are broad.
    if char > "\u07ff":
        return 0.9
    return 0.78 if char.isupper() else 0.62


def is_right_to_left(text: str) -> bool:
    """Whether most letters run right to left: one Latin name does not turn an Arabic sentence."""
    classes = [unicodedata.bidirectional(char) for char in text]
    return classes.count("R") + classes.count("AL") > classes.count("L")

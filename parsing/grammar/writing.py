"""A grammar as the text that `parsing.grammar.reading` reads."""

import json
import re
from itertools import groupby

from parsing.grammar.types import Grammar, Side, Type

# The characters that a name cannot hold unless it is quoted.
RESERVED = r"\s\[\](){}|\\/,*+?^%\"↙↖↗↘<>"
_PLAIN_NAME = re.compile(rf"(#[↙↖↗↘])?[^{RESERVED}]+")
_PLAIN_WORD = re.compile(r"[^\s%\"<:]+")
KEYWORDS = ("root", "pairing", "tier")


def write(grammar: Grammar) -> str:
    lines = [f"root {', '.join(map(name, grammar.roots))}"]
    lines += [f"pairing FC {name(label)}" for label in grammar.queued]
    entries = [
        *((f"<{name(own)}>", types) for own, types in grammar.classes.items()),
        *((word(own), types) for own, types in grammar.words.items()),
    ]
    typed = sorted(
        ((own.tier, key, own) for key, types in entries for own in types), key=lambda row: row[0]
    )
    for tier, members in groupby(typed, key=lambda row: row[0]):
        lines += ["", f"tier {tier + 1}"]
        for key, rows in groupby(members, key=lambda row: row[1]):
            lines += ["", *(f"{key}: {write_type(own)}" for _, _, own in rows)]
    return "\n".join([*lines, ""])


def write_type(own: Type) -> str:
    left = "".join(f"{part}\\" for part in _side(own.left))
    right = "".join(f"/{part}" for part in reversed(_side(own.right)))
    potential = "".join(f"{arrow}{name(label)}{times}" for arrow, label, times in own.potential)
    return f"[{left}{_choice(own.heads)}{right}]{'^' if potential else ''}{potential}"


def name(text: str) -> str:
    return text if _PLAIN_NAME.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def word(text: str) -> str:
    plain = _PLAIN_WORD.fullmatch(text) and text not in KEYWORDS
    return text if plain else json.dumps(text, ensure_ascii=False)


def _side(side: Side) -> list[str]:
    """From the outermost, which is the nearest dependent, inwards."""
    anywhere = ["{" + ",".join(f"{name(own)}*" for own in side.anywhere) + "}"]
    ordered = [_choice(names) + times for names, times in side.arguments]
    return ordered + anywhere * bool(side.anywhere)


def _choice(names: tuple[str, ...]) -> str:
    return name(names[0]) if len(names) == 1 else f"({'|'.join(map(name, names))})"

"""A grammar as the text that `parsing.grammar.reading` reads."""

import json
import re
from itertools import groupby

from parsing.grammar.types import Grammar, Side, Type, Valency, is_anchor

# The characters that a name cannot hold unless it is quoted.
RESERVED = r"\s\[\](){}|\\\/,*+?^%\"↙↖↗↘<>="
_PLAIN_NAME = re.compile(rf"(#[↙↖↗↘]|(?!\$))[^{RESERVED}]+")
_PLAIN_WORD = re.compile(r"[^%\"<:,\[]+")


def write(grammar: Grammar) -> str:
    lines = [f"root {', '.join(map(name, grammar.roots))}"]
    lines += [f"pairing FC {name(label)}" for label in grammar.queued]
    if grammar.unknown:
        lines.append(f"unknown {', '.join(map(class_name, grammar.unknown))}")
    lines += [f"blacklist {word(unit)}" for unit in grammar.blacklist]
    for group, labels in grammar.groups.items():
        lines.append(f"group {name(group)} = {', '.join(map(name, labels))}")
    lines += [f"gloss {name(label)} {_quoted(text)}" for label, text in grammar.glosses.items()]
    typed = sorted(entries(grammar), key=lambda entry: entry[1].tier)
    for tier, members in groupby(typed, key=lambda entry: entry[1].tier):
        lines += ["", f"tier {tier + 1}"]
        for key, rows in groupby(members, key=lambda entry: entry[0]):
            lines += ["", *(f"{key}: {write_type(own)}" for _, own in rows)]
    for word_class, forms in grammar.members.items():
        lines.append("")
        # A line for each initial, so that a new word changes one line.
        for _, alike in groupby(forms, key=lambda form: form[0]):
            lines.append(f"{class_name(word_class)} = {', '.join(map(word, alike))}")
    return "\n".join([*lines, ""])


def entries(grammar: Grammar) -> list[tuple[str, Type]]:
    """Each type, after its class or word as the text spells it."""
    return [
        *((class_name(key), own) for key, types in grammar.classes.items() for own in types),
        *((word(key), own) for key, types in grammar.words.items() for own in types),
    ]


def write_type(own: Type) -> str:
    left = "".join(f"{part}\\" for part in _side(own.left))
    right = "".join(f"/{part}" for part in reversed(_side(own.right)))
    potential = "".join(map(_valency, own.potential))
    return f"[{left}{_choice(own.heads)}{right}]{'^' if potential else ''}{potential}"


def name(text: str) -> str:
    return text if _PLAIN_NAME.fullmatch(text) else _quoted(text)


def class_name(text: str) -> str:
    return f"<{name(text)}>"


def word(text: str) -> str:
    return text if _PLAIN_WORD.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _valency(valency: Valency) -> str:
    """Unquoted, a name that starts with # would be an anchor, which no arrow may have."""
    arrow, label, times = valency
    return f"{arrow}{_quoted(label) if is_anchor(label) else name(label)}{times}"


def _side(side: Side) -> list[str]:
    """From the outermost, which is the nearest dependent, inwards."""
    anywhere = ["{" + ",".join(f"{name(own)}*" for own in side.anywhere) + "}"]
    ordered = [_choice(names) + times for names, times in side.arguments]
    return ordered + anywhere * bool(side.anywhere)


def _choice(names: tuple[str, ...]) -> str:
    return name(names[0]) if len(names) == 1 else f"({'|'.join(map(name, names))})"

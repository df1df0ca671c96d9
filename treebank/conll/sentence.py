"""One CoNLL-U sentence, held as the strings that were read so that it is written back unchanged."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))
UNSET = "_"

Row = list[str]

_METADATA = re.compile(r"#\s*(?P<key>[^=]*?)\s*=\s*(?P<value>.*?)\s*", re.DOTALL)


@dataclass(slots=True)
class Sentence:
    """Comment lines, then a row for each word, multi-word token and empty node, in file order."""

    comments: list[str]
    rows: list[Row]

    @classmethod
    def from_block(cls, block: str) -> Self:
        """Split a block that the reader has checked: whole lines, without the blank one."""
        lines = block.split("\n")[:-1]
        return cls(
            comments=[line for line in lines if line[0] == "#"],
            rows=[line.split("\t") for line in lines if line[0] != "#"],
        )

    @classmethod
    def from_forms(cls, forms: Iterable[str]) -> Self:
        return cls([], [[str(n), form, *[UNSET] * 8] for n, form in enumerate(forms, 1)])

    def block(self) -> str:
        return "\n".join([*self.comments, *map("\t".join, self.rows), ""])

    @property
    def words(self) -> list[Row]:
        """The rows that the basic tree spans: no multi-word token and no empty node."""
        return [row for row in self.rows if row[ID].isdigit()]

    def metadata(self, key: str) -> str | None:
        """The value of the first `# key = value` comment."""
        matches = (_METADATA.fullmatch(line) for line in self.comments if key in line)
        return next((match["value"] for match in matches if match and match["key"] == key), None)

    def identify(self, sent_id: str) -> None:
        """Add the two comments that valid CoNLL-U needs, where they are missing."""
        if self.metadata("sent_id") is None:
            self.comments.append("# sent_id = " + re.sub(r"[^\w.-]+", "_", sent_id))
        if self.metadata("text") is None:
            self.comments.append(f"# text = {self.spell()}")

    def spell(self) -> str:
        """The running text that the tokens and their `SpaceAfter=No` marks give."""
        pieces: list[str] = []
        covered = 0
        for row in self.rows:
            if "-" in row[ID]:
                covered = int(row[ID].partition("-")[2])
            elif "." in row[ID] or int(row[ID]) <= covered:
                continue
            pieces += row[FORM], "" if "SpaceAfter=No" in row[MISC].split("|") else " "
        return "".join(pieces[:-1])

"""The import service: several files under one change set."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO

from django.contrib.auth.models import User

from treebank.changes import bulk_change
from treebank.conll.reader import read
from treebank.conll.source import Source, holds_text
from treebank.errors import InvalidInput
from treebank.importing.annotators import enrolled
from treebank.importing.documents import FileImport
from treebank.importing.incoming import size_of
from treebank.importing.target import Target
from treebank.importing.text import TextReader
from treebank.models import Layer, Project, Role, Split
from treebank.progress import Progress, silent
from treebank.projects import layer_of, require_role
from treebank.wording import listed

Files = Sequence[tuple[str, BinaryIO]]

MAX_NAME = 255
MAX_LICENCE = 200


def import_files(
    *,
    project: Project,
    files: Files,
    gold: bool = False,
    annotator: str = "",
    encoding: str = "utf-8",
    split: str | None = None,
    reference: bool | None = None,
    licence: str | None = None,
    user: User | None,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Import every file, or none. Returns a summary, notices and counts.

    `split`, `reference` and `licence` change a document only when they are given.
    """
    require_role(user, project, Role.CURATOR)
    _check_names(files)
    if gold and annotator:
        raise InvalidInput("The trees are either gold or an annotator's work. Ask for only one.")
    if split is not None and split not in Split.values:
        raise InvalidInput(f"{split!r} is no split. Use one of: {', '.join(Split.values)}.")
    if licence and (len(licence) > MAX_LICENCE or not _is_text(licence)):
        raise InvalidInput(f"Name the licence in one line of at most {MAX_LICENCE} characters.")
    given = {"split": split, "reference": reference, "licence": licence}
    marks = {name: value for name, value in given.items() if value is not None}
    readers = [
        TextReader(project, stream, name, encoding)
        if holds_text(stream, name, encoding)
        else read(stream, name=name, encoding=encoding)
        for name, stream in files
    ]
    if annotator and (texts := [each.name for each in readers if isinstance(each, TextReader)]):
        raise InvalidInput(
            f"{texts[0]} is plain text, which holds no annotator's trees. Import it without"
            " naming an annotator."
        )
    sizes = [size_of(stream) for _, stream in files]
    total = sum(sizes) or 1

    def advance(name: str, before: int, size: int, share: float) -> None:
        progress(f"Importing {name}", (before + size * share) / total)

    with (
        enrolled(project, annotator, user) as work,
        bulk_change(project=project, kind="import", author=user) as cs,
    ):
        target = Target(
            cs,
            source=layer_of(project, Layer.Kind.SOURCE),
            gold=layer_of(project, Layer.Kind.GOLD),
            model=layer_of(project, Layer.Kind.MODEL),
            as_gold=gold,
            work=work,
            author=work.annotator if work else user,
        )
        done = 0
        claimed: set[int] = set()
        for reader, size in zip(readers, sizes, strict=True):
            FileImport(
                target, reader, marks, partial(advance, reader.name, done, size), size, claimed
            ).run()
            done += size
        progress("Publishing", 1)
        cs.summary = f"Imported {listed([name for name, _ in files])}"
    return target.report.result(len(files))


def check_files(*, files: Files, encoding: str = "utf-8") -> None:
    """Raise what an import would for the files alone, then rewind them. A pipe is left unread."""
    _check_names(files)
    for name, stream in files:
        if stream.seekable():
            is_text = holds_text(stream, name, encoding)
            text = Source(stream, name, encoding).decode()
            for _ in text if is_text else read(stream, name=name, encoding=encoding):
                pass
            stream.seek(0)


def _check_names(files: Files) -> None:
    if not files:
        raise InvalidInput("There is no file to import. Give at least one.")
    for name, count in Counter(name for name, _ in files).items():
        if not 0 < len(name) <= MAX_NAME or not _is_text(name):
            raise InvalidInput(
                f"{name[:60]!r} cannot name a document. Rename the file, with up to {MAX_NAME}"
                " characters of ordinary text."
            )
        if count > 1:
            raise InvalidInput(
                f"{count} of the files are named {name}, and a project knows a document by its"
                " name. Rename all but one."
            )


def _is_text(name: str) -> bool:
    return not any(character < " " or "\ud800" <= character <= "\udfff" for character in name)

"""Choosing what to export, and reading it in order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from treebank import bulk
from treebank.conll import conllx
from treebank.errors import InvalidInput, NotFound
from treebank.models import Conflict, Document, Layer, Pointer, Project, Role, Sentence
from treebank.projects import layer_of, require_role
from treebank.wording import counted, listed

LAYERS = ("gold", "current", "source", "model")
FORMATS = tuple(dict(Document.TREE_FORMATS))
SENTENCES_A_CHUNK = 200


@dataclass
class Export:
    documents: dict[int, Document]
    # A sentence takes its tree from the first of these that has one.
    layers: list[Layer]
    format: str
    # What CoNLL-X could not carry is added once the last chunk has been read.
    notices: list[str] = field(default_factory=list)
    _losses: Counter[str] = field(default_factory=Counter)

    def chunks(self) -> Iterator[str]:
        for rows in bulk.batches(self.rows(), SENTENCES_A_CHUNK):
            yield "".join([self.written(pk, conllu, self.format) + "\n" for pk, conllu in rows])
        self.note_losses()

    def rows(self) -> Iterator[tuple[int, str]]:
        """Each document's id with each of its blocks. One statement, so one state of the data."""
        trees = [Subquery(_pointer(layer).values("tree__conllu")) for layer in self.layers]
        tree = Coalesce(*trees) if trees[1:] else trees[0]
        rows = self.sentences().values_list("document", tree).iterator(SENTENCES_A_CHUNK * 5)
        return (row for row in rows if row[1] is not None)

    def sentences(self) -> QuerySet[Sentence]:
        return Sentence.objects.published().filter(document__in=list(self.documents))

    def written(self, document: int, conllu: str, format: str) -> str:
        if format == "conllu":
            return conllu
        native = self.documents[document].format == format
        return conllx.from_conllu(conllu, native=native, losses=self._losses)

    def note_losses(self) -> None:
        if self._losses:
            lost = [
                f"{what} in {counted(n, 'sentence')}" for what, n in sorted(self._losses.items())
            ]
            self.notices.append(f"CoNLL-X cannot carry {', '.join(lost)}. CoNLL-U keeps them.")
            self._losses.clear()


def export(
    *,
    project: Project,
    layer: str = "gold",
    annotator: str = "",
    document: str = "",
    format: str = "",
    user: User | None,
) -> Export:
    """One of `LAYERS` or, if `annotator` is given, that person's trees.

    Without a `format` it is CoNLL-U, but for the source of files that were all CoNLL-X.
    """
    require_role(user, project, Role.VIEWER)
    if layer not in LAYERS:
        raise InvalidInput(f"{layer!r} is no layer. Use one of: {', '.join(LAYERS)}.")
    if format and format not in FORMATS:
        raise InvalidInput(f"{format!r} is no format. Use one of: {', '.join(FORMATS)}.")
    if annotator:
        layer, layers = "", [_work_of(project, annotator, user)]
    else:
        kinds = ["gold", "source"] if layer == "current" else [layer]
        layers = [layer_of(project, kind) for kind in kinds]
    documents, notices = _choose(project, document)
    as_imported = layer == "source" and {each.format for each in documents} == {"conllx"}
    format = format or ("conllx" if as_imported else "conllu")
    result = Export({each.pk: each for each in documents}, layers, format, notices)

    if layer in ("gold", "model"):
        absent = result.sentences().exclude(Exists(_pointer(layers[0]))).count()
        if absent:
            notices.append(f"Left out {counted(absent, 'sentence')} with no {layer} tree.")
    if layer in ("gold", "current"):
        conflicts = Conflict.objects.unsettled().filter(sentence__document__in=documents).count()
        if conflicts:
            notices.append(
                f"{counted(conflicts, 'sentence')} in conflict with a file: Bosquet's tree is"
                f" exported. See `bosquet conflicts {project}`."
            )
    return result


def _pointer(layer: Layer) -> QuerySet[Pointer]:
    return Pointer.objects.filter(sentence=OuterRef("pk"), layer=layer)


def _choose(project: Project, name: str) -> tuple[list[Document], list[str]]:
    documents = list(project.documents.published().order_by("pk"))
    if name:
        if named := [document for document in documents if document.name == name]:
            return named, []
        names = listed([document.name for document in documents]) or "none yet"
        raise NotFound(f"{project} has no document named {name}. Its documents: {names}.")
    own = [document for document in documents if not document.reference]
    if outside := [document.name for document in documents if document.reference]:
        what = counted(len(outside), "reference document")
        return own, [f"Left out {what}: {listed(outside)}. Name one with --document to export it."]
    return own, []


def _work_of(project: Project, name: str, user: User | None) -> Layer:
    layers = Layer.objects.visible_to(user) if user else Layer.objects.all()
    work = layers.filter(project=project).exclude(annotator=None).select_related("annotator")
    by_name = {str(layer): layer for layer in work}
    if name not in by_name:
        names = listed(sorted(by_name)) or "none yet"
        raise NotFound(f"{project} has no work by {name} to export. Its annotators: {names}.")
    return by_name[name]

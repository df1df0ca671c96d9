"""Stores label candidates and the model's best tree for the sentences that have no gold tree."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from parsing import candidates
from parsing.filling import fill, identify, in_batches
from parsing.models import LabelCandidates
from parsing.setups import Setup, setup_of
from treebank import bulk
from treebank.changes import bulk_change, move
from treebank.conll import sentence as conll
from treebank.models import ChangeSet, Document, Layer, Pointer, Project, Role, Tree
from treebank.progress import Progress, silent
from treebank.projects import layer_of, require_role
from treebank.trees import new_tree, save_trees
from treebank.wording import counted


class Pending(NamedTuple):
    sentence: int
    document: int
    source: int
    version: int
    conllu: str
    length: int
    proposal: int | None
    has_candidates: bool


def preannotate(
    *, project: Project, user: User | None, progress: Progress = silent
) -> dict[str, Any]:
    """All or nothing. A sentence that was already parsed in the same way is left as it is."""
    require_role(user, project, Role.CURATOR)
    setup = setup_of(project)
    layer = layer_of(project, Layer.Kind.MODEL)
    pointers = _pending(project, setup, layer)
    sentences = list(pointers.order_by("sentence").values_list("sentence", flat=True))
    if not sentences:
        summary = f"Every sentence has a gold tree or the pre-annotation of {setup}."
        return {"summary": summary, "notices": [], "sentences": 0}

    documents = project.documents.in_bulk()
    done = fallbacks = refusals = 0
    with bulk_change(project=project, kind="preannotate", author=user) as change_set:
        for batch in in_batches((row, row.length) for row in _rows(pointers, sentences)):
            progress("Parsing", done / len(sentences))
            trees = _store(change_set, setup, layer, batch, documents)
            done += len(trees)
            fallbacks += sum(tree.derivation["fallback"] for tree in trees)
            refusals += sum("refusal" in tree.derivation for tree in trees)
        change_set.summary = f"Pre-annotated {counted(done, 'sentence')} with {setup}."
    notices = []
    if fallbacks:
        notices.append(
            f"{counted(fallbacks, 'sentence')} too large for the chart got a spanning tree."
        )
    if refusals:
        notices.append(
            f"{counted(refusals, 'sentence')} got no whole tree. The page of each one says why."
        )
    return {"summary": change_set.summary, "notices": notices, "sentences": done}


def _pending(project: Project, setup: Setup, layer: Layer) -> QuerySet[Pointer]:
    """The source pointers of the sentences to parse."""
    beside = Pointer.objects.filter(sentence=OuterRef("sentence"))
    proposal = beside.filter(layer=layer)
    stored = LabelCandidates.objects.filter(version=OuterRef("tree__version"), model=setup.model)
    same = {
        "tree__parent": OuterRef("tree"),
        "tree__model": setup.model,
        "tree__grammar": setup.grammar_id,
        "tree__derivation__settings": setup.settings.signature(),
    }
    return (
        Pointer.objects.published()
        .filter(layer=layer_of(project, Layer.Kind.SOURCE))
        .exclude(Exists(beside.filter(layer=layer_of(project, Layer.Kind.GOLD))))
        .exclude(Exists(proposal.filter(**same)))
        .annotate(proposal=Subquery(proposal.values("tree")), has_candidates=Exists(stored))
    )


def _rows(pointers: QuerySet[Pointer], sentences: list[int]) -> Iterator[Pending]:
    """In short queries, since a cursor must not stay open while batches are written."""
    for some in bulk.batches(sentences, 500):
        rows = pointers.filter(sentence__in=some).values_list(
            *("sentence", "sentence__document", "tree", "tree__version", "tree__conllu"),
            *("tree__version__length", "proposal", "has_candidates"),
        )
        yield from map(Pending._make, list(rows.order_by("sentence")))


def _store(
    change_set: ChangeSet,
    setup: Setup,
    layer: Layer,
    rows: list[Pending],
    documents: dict[int, Document],
) -> list[Tree]:
    sentences = [conll.Sentence.from_block(row.conllu) for row in rows]
    filled = fill(setup.parser, sentences, setup.filling, confidence=True)
    model_id, signature = setup.model and setup.model.pk, setup.settings.signature()
    trees = []
    for row, sentence, derivation in zip(rows, sentences, filled.derivations, strict=True):
        document = documents[row.document]
        if document.format == Document.Format.CONLLU:
            identify(sentence, f"{PurePath(document.name).stem}-{row.sentence}")
        tree = new_tree(
            change_set,
            version_id=row.version,
            sentence_id=row.sentence,
            sentence=sentence,
            origin=Tree.Origin.MODEL,
            parent_id=row.source,
            model_id=model_id,
            grammar_id=setup.grammar_id,
            derivation={**derivation, "settings": signature},
        )
        trees.append(tree)
    lists = candidates.pack(filled.labelled) if filled.labelled else []
    packed = {r.version: own for r, own in zip(rows, lists, strict=False) if not r.has_candidates}
    with transaction.atomic():
        save_trees(trees)
        bulk.insert(
            LabelCandidates,
            len(packed),
            change_set_id=change_set.pk,
            model_id=model_id,
            version_id=list(packed),
            packed=list(packed.values()),
        )
        steps = [
            (row.sentence, row.proposal, tree.pk) for row, tree in zip(rows, trees, strict=True)
        ]
        move(change_set, layer, steps)
    return trees

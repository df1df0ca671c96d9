"""Stores a model, with the grammar that it induced, as a project's next versions."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from parsing.activation import Trial, consider
from parsing.grammar.writing import write
from parsing.learning import archive
from parsing.learning.model import Model
from parsing.models import GrammarVersion, ModelVersion
from parsing.models.decision import Decision
from treebank.changes import take_turn
from treebank.models import Project, Resource
from treebank.progress import Progress


def store_model(
    *,
    project: Project,
    model: Model,
    schooling: archive.Schooling,
    trial: Trial | None = None,
    user: User | None,
    progress: Progress,
    **fields: Any,
) -> Decision:
    """All or nothing. The decision names the new version, and says whether it became active."""
    text, weights = write(model.grammar), archive.dump(model, schooling)
    progress("Storing the model", 0.99)
    with transaction.atomic():
        take_turn(project)
        grammar = GrammarVersion.objects.create(
            **_next_version(project, Resource.Kind.GRAMMAR, user),
            parent=GrammarVersion.objects.filter(project=project, induced=True).first(),
            induced=True,
            text=text,
        )
        version = ModelVersion.objects.create(
            **_next_version(project, Resource.Kind.MODEL, user),
            grammar=grammar,
            weights=weights,
            labels=model.labels,
            seen=schooling.sentences,
            sentences=len(schooling.sentences),
            words=schooling.words,
            **fields,
        )
        return consider(model=version, trial=trial, user=user)


def read_model(version: ModelVersion) -> Model:
    """Past the cache of `parsing.setups`, for a model that is needed once."""
    return archive.load(version.file())


def _next_version(project: Project, kind: str, author: User | None) -> dict[str, Any]:
    last = project.resources.filter(kind=kind).aggregate(last=Max("number", default=0))["last"]
    return {"project": project, "kind": kind, "number": last + 1, "author": author}

"""Which model a project parses with."""

from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone

from parsing.models import ActiveModel, ModelVersion
from treebank.errors import InvalidInput, StaleRevision
from treebank.models import Project, Role
from treebank.projects import require_role

if TYPE_CHECKING:
    from parsing.pipeline import Parser


def activate(*, model: ModelVersion, user: User | None) -> None:
    require_role(user, model.project, Role.CURATOR)
    pointer = ActiveModel.objects.filter(project=model.project)
    moved = {"model": model, "moved_by": user, "moved_at": timezone.now()}
    old = pointer.values_list("model", flat=True).first()
    try:
        with transaction.atomic():
            if old is None:
                ActiveModel.objects.create(project=model.project, **moved)
            elif not pointer.filter(model=old).update(**moved):
                raise IntegrityError
    except IntegrityError:
        raise StaleRevision("Someone else has just chosen a model. Look again first.") from None


def active_model(project: Project) -> ModelVersion:
    if model := ModelVersion.objects.filter(activation__project=project).first():
        return model
    raise InvalidInput(f"{project} has no model yet. Import some gold trees, then train.")


def parser_of(model: ModelVersion) -> "Parser":
    """A model version never changes, so a process loads it once."""
    # With its date, since a restored database may give the same id to another model.
    return _load(model.pk, model.created_at)


@lru_cache(maxsize=3)
def _load(pk: int, created_at: datetime) -> "Parser":
    from parsing.learning import archive
    from parsing.pipeline import Parser

    weights = ModelVersion.objects.values_list("weights", flat=True).get(pk=pk)
    return Parser(archive.load(bytes(weights)))

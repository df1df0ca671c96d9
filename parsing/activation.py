"""Moves the pointer to the model that a project parses with."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone

from parsing.models import ActiveModel, ModelVersion
from treebank.errors import StaleRevision
from treebank.models import Role
from treebank.projects import require_role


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

from typing import Self

from django.contrib.auth.models import AnonymousUser, User
from django.db import models
from django.utils.translation import gettext_lazy as _

from treebank.models.project import Project


class ConflictQuerySet(models.QuerySet["Conflict"]):
    def published(self) -> Self:
        return self.filter(change_set__published_at__isnull=False)

    def unsettled(self) -> Self:
        return self.published().filter(settled_by=None)

    def visible_to(self, user: User | AnonymousUser) -> Self:
        projects = Project.objects.visible_to(user)
        return self.published().filter(change_set__project__in=projects)


class Conflict(models.Model):
    """A sentence that changed both in its file and in Bosquet. Gold stays until it is settled."""

    sentence = models.ForeignKey("treebank.Sentence", models.PROTECT, related_name="conflicts")
    change_set = models.ForeignKey("treebank.ChangeSet", models.PROTECT, related_name="conflicts")
    ours = models.ForeignKey("treebank.Tree", models.PROTECT, related_name="+")
    theirs = models.ForeignKey("treebank.Tree", models.PROTECT, related_name="+")
    settled_by = models.ForeignKey(
        "treebank.ChangeSet", models.PROTECT, null=True, blank=True, related_name="+"
    )

    objects = ConflictQuerySet.as_manager()

    class Meta:
        verbose_name = _("conflict")

    def __str__(self) -> str:
        return f"conflict on {self.sentence}"

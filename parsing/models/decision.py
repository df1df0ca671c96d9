from typing import Self

from django.conf import settings
from django.db import models

from treebank.models import Project


class DecisionQuerySet(models.QuerySet["Decision"]):
    def of(self, project: Project) -> Self:
        rows = self.filter(model__project=project).select_related("author")
        return rows.annotate(number=models.F("model__number"))


class Decision(models.Model):
    """Why a model became active, or did not. Immutable."""

    model = models.ForeignKey("parsing.ModelVersion", models.PROTECT, related_name="decisions")
    # The model that was active until then.
    rival = models.ForeignKey(
        "parsing.ModelVersion", models.PROTECT, null=True, blank=True, related_name="+"
    )
    activated = models.BooleanField()
    reason = models.TextField()
    # The fields of a `parsing.paired.Comparison`, if there was one.
    comparison = models.JSONField(default=dict, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    immutable = True
    objects = DecisionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.reason

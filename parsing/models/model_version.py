from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from treebank.models import Project, Resource


class ModelVersionManager(models.Manager["ModelVersion"]):
    def get_queryset(self) -> models.QuerySet["ModelVersion"]:
        # The weights run to tens of megabytes, and only a parser reads them.
        return super().get_queryset().defer("weights", "trained_on")


class ModelVersion(Resource):
    """The taggers, MEMM and tree scorer of one training. Immutable."""

    grammar = models.ForeignKey("parsing.GrammarVersion", models.PROTECT, related_name="models")
    weights = models.BinaryField()
    # What the numbers in its label candidates stand for.
    labels = models.JSONField(default=list)
    # The ids of the gold trees that it saw.
    trained_on = models.JSONField()
    sentences = models.PositiveIntegerField(_("training sentences"))
    words = models.PositiveIntegerField(_("training words"))
    # Held-out scores, with keys of `evaluate`: on the dev documents, or else cross-validated.
    scores = models.JSONField(default=dict, blank=True)

    immutable = True
    objects = ModelVersionManager()

    class Meta:
        verbose_name = _("model")
        ordering = ["-pk"]
        base_manager_name = "objects"


class ActiveModel(models.Model):
    """The model that a project parses with. Moved by compare-and-swap."""

    project = models.OneToOneField(Project, models.PROTECT, related_name="active_model")
    model = models.OneToOneField(ModelVersion, models.PROTECT, related_name="activation")
    moved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    moved_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.model)

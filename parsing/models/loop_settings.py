from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from treebank.models import Project

MOST_TREES = 1_000_000
MOST_GROWTH = 1_000


class LoopSettings(models.Model):
    """When a worker trains a project's model again without being asked."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="loop_settings")
    enabled = models.BooleanField(
        _("train again as gold trees arrive"),
        default=True,
        help_text=_("A worker also refreshes the pre-annotation of untouched sentences."),
    )
    least_trees = models.PositiveIntegerField(
        _("gold trees to wait for"),
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_TREES)],
        help_text=_("New, corrected or revoked since the last training."),
    )
    growth = models.PositiveSmallIntegerField(
        _("growth to wait for, in percent"),
        default=10,
        validators=[MaxValueValidator(MOST_GROWTH)],
        help_text=_("Of the team's own gold trees. The larger of the two numbers counts."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("learning loop")
        constraints = [
            models.CheckConstraint(name="loop_waits_for_a_tree", condition=Q(least_trees__gte=1))
        ]

    def __str__(self) -> str:
        return f"learning loop of {self.project}"

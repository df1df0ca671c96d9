from django.db import models

from treebank.models import ChangeSet, SentenceVersion


class LabelCandidates(models.Model):
    """Each word's 20 best labels under a model, so that α can change without tagging again.

    Immutable. Read it with `parsing.candidates.read`.
    """

    version = models.ForeignKey(
        SentenceVersion, models.PROTECT, related_name="candidates", db_index=False
    )
    model = models.ForeignKey("parsing.ModelVersion", models.PROTECT, related_name="candidates")
    change_set = models.ForeignKey(ChangeSet, models.PROTECT, related_name="candidates")
    packed = models.BinaryField()

    immutable = True

    class Meta:
        verbose_name_plural = "label candidates"
        constraints = [
            models.UniqueConstraint(name="one_candidate_list", fields=["version", "model"])
        ]

    def __str__(self) -> str:
        return f"candidates of {self.model}"

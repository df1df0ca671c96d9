from collections.abc import Callable
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class ChangeSet(models.Model):
    """Rows that appear together or not at all, with who made them and when.

    Bulk work writes short batches under an unpublished set, which no reader sees.
    """

    project = models.ForeignKey("treebank.Project", models.PROTECT, related_name="change_sets")
    kind = models.SlugField(_("kind"), db_index=False)
    summary = models.TextField(_("summary"), blank=True)
    # None for the command line, which has no login.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True, blank=True)
    # Held by the process that is writing the set; see `treebank.leases`.
    lease = models.BigIntegerField(null=True, blank=True, editable=False)

    class Meta:
        indexes = [
            models.Index(
                name="unpublished_sets", fields=["lease"], condition=models.Q(published_at=None)
            )
        ]

    def __str__(self) -> str:
        return self.summary or self.kind

    @cached_property
    def actions(self) -> list[Callable[[], object]]:
        """What its publication must do; see `treebank.changes.at_publication`."""
        return []

from django.db import models
from django.utils.translation import gettext_lazy as _

from treebank.models import Resource


class GrammarVersion(Resource):
    """A categorial dependency grammar, as text. Immutable."""

    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    induced = models.BooleanField(_("induced"))
    text = models.TextField(_("text"))

    immutable = True

    class Meta:
        verbose_name = _("grammar")
        ordering = ["-pk"]

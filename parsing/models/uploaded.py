import zlib
from typing import Any, ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

from treebank.models import Project, Resource


class Uploaded(Resource):
    """A version of a file that a curator brought, and that the parser settings may choose."""

    name = models.CharField(_("file"), max_length=255)
    # Its text, compressed with zlib.
    packed = models.BinaryField()
    # Its entries or rules.
    size = models.PositiveIntegerField()

    immutable = True
    # Its kind, and the field of `ParserSettings` that chooses it.
    setting: ClassVar[str]

    class Meta:
        abstract = True

    @classmethod
    def listed(cls, project: Project) -> models.QuerySet[Any]:
        rows = cls._default_manager.filter(project=project)
        return rows.select_related("author").defer("packed").order_by("-pk")

    @property
    def text(self) -> str:
        return zlib.decompress(self.packed).decode()


class LexiconVersion(Uploaded):
    """An outside lexicon: sorted lines of a form, a tab and a class. Immutable."""

    setting = Resource.Kind.LEXICON.value

    class Meta:
        verbose_name = _("lexicon")


class TagTableVersion(Uploaded):
    """The rules between a grammar's classes and a tagger's tags. Immutable."""

    setting = Resource.Kind.TAG_TABLE.value

    class Meta:
        verbose_name = _("tag table")

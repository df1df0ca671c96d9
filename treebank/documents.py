"""What a curator may change of a document without importing it again."""

from django.contrib.auth.models import User

from treebank.models import Document, Role
from treebank.projects import require_role


def describe(
    *,
    document: Document,
    split: str | None = None,
    licence: str | None = None,
    reference: bool | None = None,
    user: User | None,
) -> None:
    """Set the marks that are given, and keep the others."""
    require_role(user, document.project, Role.CURATOR)
    marks = {"split": split, "licence": licence, "reference": reference}
    given = {name: value for name, value in marks.items() if value is not None}
    Document.objects.filter(pk=document.pk).update(**given)
    document.refresh_from_db()

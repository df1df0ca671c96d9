"""Words for the failures that come from around Bosquet: the database, the disk, the settings."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, InterfaceError, OperationalError, ProgrammingError

from treebank.errors import BosquetError


def explain(error: BaseException) -> str:
    """What to tell whoever runs Bosquet, or nothing if `error` is a fault in Bosquet itself."""
    if isinstance(error, BosquetError | ImproperlyConfigured):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this."
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return f"{error.filename}: {cause}." if error.filename else f"{cause}."
    # Not its other subclasses: a broken constraint or a bad value is our own fault.
    if type(error) in (DatabaseError, InterfaceError, OperationalError, ProgrammingError):
        cause = str(error).partition("\n")[0].rstrip(".")
        database = settings.DATABASES["default"]
        if "sqlite" in database["ENGINE"]:
            return f"Cannot use the database {database['NAME']}: {cause}."
        return f"Cannot use PostgreSQL: {cause}. Check the server and DATABASE_URL."
    return ""

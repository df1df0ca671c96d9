"""Bringing the database up to date on first use, and after an upgrade."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from treebank import home

# PostgreSQL's advisory locks are named by numbers.
LOCK_KEY = int.from_bytes(b"bosquet")


def prepare() -> None:
    with locked():
        if not _is_current():
            # One transaction a migration, so an interrupted first use is simply taken up again.
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def locked() -> Iterator[None]:
    """Keep other commands from migrating, on this machine or any other."""
    if connection.vendor == "sqlite":
        # This covers the first connection too, whose switch to WAL does not wait for its turn.
        with home.lock("migration"):
            home.private_file(Path(connection.settings_dict["NAME"]).name)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_KEY])
    try:
        yield
    finally:
        # `migrate` may have closed the connection, which lets the lock go as well.
        if connection.connection is not None and connection.is_usable():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_KEY])


def _is_current() -> bool:
    """Compare names only, where Django would import every migration."""
    if "django_migrations" not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        applied = set(cursor.fetchall())
    return all(
        (app.label, file.stem) in applied
        for app in apps.get_app_configs()
        for file in Path(app.path, "migrations").glob("[0-9]*.py")
    )

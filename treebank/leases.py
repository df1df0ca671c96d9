"""Proof that a process is alive: a lock that the system releases when its holder dies.

A heartbeat would take a slow process for a dead one, and make a retry wait for it to lapse.
"""

import secrets
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection


@contextmanager
def hold() -> Iterator[int]:
    """Take a new lease and yield its number."""
    lease = secrets.randbits(63)
    if connection.vendor == "postgresql":
        # A connection of its own, because the holder may close or lose its usual one.
        with closing(connection.copy()) as keeper, keeper.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [lease])
            yield lease
        return
    try:
        with closing(_lock(lease)):
            yield lease
    finally:
        _file(lease).unlink(missing_ok=True)


def is_held(lease: int) -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [lease])
            return not cursor.fetchone()[0]
    try:
        _lock(lease).close()
    except sqlite3.OperationalError:
        return True
    _file(lease).unlink(missing_ok=True)
    return False


def _lock(lease: int) -> sqlite3.Connection:
    """SQLite's own file lock works on every system, and between the threads of one process."""
    keeper = sqlite3.connect(_file(lease), timeout=0, isolation_level=None)
    try:
        keeper.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        keeper.close()
        raise
    return keeper


def _file(lease: int) -> Path:
    database = Path(connection.settings_dict["NAME"])
    folder = database.resolve().parent if database.is_file() else Path(tempfile.gettempdir())
    return folder / f"lease-{lease}"

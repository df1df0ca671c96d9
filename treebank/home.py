"""BOSQUET_HOME: the private folder of the embedded database, the queue and the secret key."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from treebank.errors import BosquetError


def folder() -> Path:
    """The home, made if need be."""
    home: Path = settings.HOME
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(error) from error
    return home


def private_file(name: str) -> Path:
    """A file of the home that only its owner reads, even if others may enter the folder."""
    path = folder() / name
    # Never opened once it exists: closing any descriptor of a file drops SQLite's locks on it.
    if not path.exists():
        try:
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        except OSError as error:
            raise _unusable(error) from error
    return path


@contextmanager
def lock(name: str) -> Iterator[None]:
    """Keep out every other thread and process that uses this home."""
    with private_file(f"{name}.lock").open("rb") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@cache
def secret_key() -> str:
    with lock("secret_key"):
        path = private_file("secret_key")
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50) + "\n")
        return path.read_text().strip()


def _unusable(error: OSError) -> BosquetError:
    cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
    return BosquetError(
        f"Cannot keep data in {settings.HOME}: {cause}."
        " Set BOSQUET_HOME to a folder that you may write to."
    )

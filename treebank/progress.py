"""How long work reports its advance, without knowing who listens."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, step: str, fraction: float, /) -> None:
        """Say that `fraction` of the whole work is done. Raises `Cancelled` to stop it."""


def silent(step: str, fraction: float, /) -> None:
    """Report to nobody."""

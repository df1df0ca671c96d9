"""The outside lexicon of a project."""

from treebank.models import Project


def outside_entries(project: Project) -> list[tuple[str, str]]:
    """Forms, each with a class."""
    return []

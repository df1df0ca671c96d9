import pytest

from tests.parsing.loop.grove import TREES, Grove


@pytest.fixture
def grove(db):
    """An empty project with a curator and an annotator."""
    return Grove()


@pytest.fixture
def trained(grove):
    """A model of 12 trees, and 4 sentences to annotate."""
    grove.add_gold(TREES[:12])
    grove.add_bare(TREES[-4:])
    grove.train()
    return grove

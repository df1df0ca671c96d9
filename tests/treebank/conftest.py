import pytest

from treebank.projects import create_project


@pytest.fixture
def project(db):
    return create_project(name="grove", user=None)

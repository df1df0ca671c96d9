import pytest

from tests.installation import eventually


class Drills:
    """What can be seen of the drills of an installation."""

    def __init__(self, bosquet):
        self.bosquet = bosquet
        bosquet.env["DJANGO_SETTINGS_MODULE"] = "tests.drills.settings"

    def queue(self, *names, project="first"):
        self.bosquet.run("drill", *names, "--project", project, "--background")

    def release(self):
        (self.bosquet.home / "release").touch()

    def started(self, count=0):
        """The name and the process of each attempt so far, once there are `count` of them."""
        journal = self.bosquet.home / "journal"
        eventually(lambda: journal.exists() and journal.read_text().count("\n") >= count)
        return [(name, int(pid)) for name, pid in map(str.split, journal.read_text().splitlines())]

    def column(self, name):
        return [
            row[0] for row in self.bosquet.query(f"SELECT {name} FROM treebank_job ORDER BY id")
        ]

    def await_states(self, *states):
        eventually(lambda: self.column("state") == list(states), f"the jobs to be {states}")

    def change_sets(self):
        """The name of each change set, published or not."""
        rows = self.bosquet.query("SELECT summary FROM treebank_changeset ORDER BY id")
        return [name for (name,) in rows]


@pytest.fixture
def drills(bosquet):
    return Drills(bosquet)

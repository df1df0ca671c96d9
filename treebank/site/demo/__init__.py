"""The demo's project and login.

A note in the home says which ones the demo made, so that it never lays hands on a real project
or account that happens to be named "demo".
"""

import itertools
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.db.models import QuerySet

from treebank import home
from treebank.models import Job, Membership, Project, Role
from treebank.projects import create_project

LICENCE = "MIT (written and labelled by a language model)"
DESCRIPTION = (
    "French sentences rich in clitics, negation, extraction and comparatives. They are"
    " model-labelled: a language model wrote them and their trees, and no linguist has checked"
    " them. MIT licence."
)

# A job's kind and parameters, and the pattern of its files' names.
STEPS: list[tuple[str, dict[str, Any], str]] = [
    ("import", {"gold": True, "licence": LICENCE}, "gold-*.conllu"),
    ("import", {"gold": False, "licence": LICENCE}, "todo-*.conllu"),
    ("train", {}, ""),
    ("preannotate", {}, ""),
]


@dataclass
class Demo:
    # When the project was made: unlike its name or number, no other project will take this over.
    made_at: str = ""
    username: str = ""
    password: str = ""


def set_up() -> tuple[Project, Demo]:
    """Find the demo's project and a working login to it, or make them."""
    with home.lock("demo"):
        note = home.private_file("demo.json")
        demo = Demo(**json.loads(note.read_text() or "{}"))

        user = User.objects.filter(username=demo.username, is_active=True).first()
        # An account whose password was changed has become somebody's own.
        if user is None or not user.check_password(demo.password):
            demo.username = _free_name(User.objects.all(), "username")
            demo.password = secrets.token_hex(8)
            # Among real accounts or projects, the login gives the demo project and nothing more.
            alone = not (User.objects.exists() or Project.objects.exists())
            user = User.objects.create_user(
                demo.username, password=demo.password, is_superuser=alone
            )
        lift_lockout(username=demo.username)

        project = Project.objects.filter(created_at=demo.made_at).first() if demo.made_at else None
        if project is None:
            name = _free_name(Project.objects.all(), "name")
            project = create_project(name=name, language="fr", description=DESCRIPTION, user=None)
            demo.made_at = project.created_at.isoformat()
        Membership.objects.get_or_create(
            project=project, user=user, defaults={"role": Role.MANAGER}
        )
        note.write_text(json.dumps(asdict(demo)))
    return project, demo


def remaining_jobs(project: Project) -> Iterator[tuple[str, dict[str, Any], list[Path]]]:
    """The jobs that have not been done yet: all at first, none later, some after a Ctrl-C."""
    done = list(project.jobs.filter(state=Job.State.DONE).values_list("kind", "parameters"))
    for kind, parameters, pattern in STEPS:
        if (kind, parameters) not in done:
            yield kind, parameters, sorted(Path(__file__).parent.glob(pattern)) if pattern else []


def _free_name(rows: QuerySet[Any], field: str) -> str:
    names = itertools.chain(["demo"], (f"demo-{number}" for number in itertools.count(2)))
    return next(name for name in names if not rows.filter(**{f"{field}__iexact": name}).exists())

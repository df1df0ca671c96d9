from difflib import unified_diff
from itertools import islice
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from treebank.conflicts import SIDES, settle
from treebank.errors import InvalidInput, NotFound
from treebank.management.base import BosquetCommand
from treebank.models import Conflict
from treebank.projects import get_project
from treebank.wording import counted


class Command(BosquetCommand):
    help = "List the changes in files that conflict with gold, or settle them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")
        parser.add_argument("numbers", nargs="*", type=int, metavar="number", help="As listed.")
        parser.add_argument(
            "--keep", choices=SIDES, help="Settle: ours is the gold tree, theirs is the file's."
        )
        parser.add_argument("--all", action="store_true", help="Settle every conflict.")

    def handle(self, *args: Any, **options: Any) -> None:
        project, numbers, keep = (
            get_project(options["project"]),
            options["numbers"],
            options["keep"],
        )
        rows = Conflict.objects.unsettled().filter(change_set__project=project).order_by("pk")
        related = rows.select_related("sentence__document", "ours", "theirs", "change_set__project")
        conflicts = {conflict.pk: conflict for conflict in related}
        if unknown := [number for number in numbers if number not in conflicts]:
            raise NotFound(
                f"{project} has no open conflict {unknown[0]}. `bosquet conflicts {project}`"
                " lists them."
            )
        chosen = [conflicts[number] for number in dict.fromkeys(numbers or conflicts)]
        if not keep:
            for conflict in chosen:
                self.stdout.write(_describe(conflict))
            how = f" Settle one with `bosquet conflicts {project} NUMBER --keep ours` or `theirs`."
            self.tell(f"{counted(len(conflicts), 'open conflict')}.{how if conflicts else ''}")
            return
        if not numbers and not options["all"]:
            raise InvalidInput("Say which conflicts to settle: give their numbers, or --all.")
        with transaction.atomic():
            for conflict in chosen:
                settle(conflict=conflict, keep=keep, user=None)
        self.tell(f"Kept {SIDES[keep]} in {counted(len(chosen), 'conflict')}.")


def _describe(conflict: Conflict) -> str:
    sentence = conflict.sentence
    heading = (
        f"{conflict.pk}: {sentence.document}, sentence {sentence}: {conflict.get_reason_display()}"
    )
    ours, theirs = (tree.conllu.split("\n") for tree in (conflict.ours, conflict.theirs))
    sides = {"-": "ours  ", "+": "theirs"}
    changes = islice(unified_diff(ours, theirs, n=0), 2, None)
    return "\n".join([heading, *(f"  {sides[d[0]]}  {d[1:]}" for d in changes if d[0] in sides)])

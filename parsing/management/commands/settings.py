from argparse import SUPPRESS, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from django.core.management import CommandParser

from parsing.alpha import DEFAULT
from parsing.configuration import configure
from parsing.keeping import KEEPABLE, named_columns
from parsing.setups import settings_of
from treebank.errors import InvalidInput
from treebank.management.base import BosquetCommand
from treebank.projects import get_project

SWITCHES = {
    "combine": "Use the induced grammar beside the written one, which outranks it.",
    "strict": "No back-off: a sentence that the grammar refuses is left in fragments.",
    "classes-in-conllu": "Write classes to XPOS and anchors to MISC.",
}


class Command(BosquetCommand):
    help = "Show a project's parser settings, after changing those that are given."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project")
        for name, meaning in SWITCHES.items():
            parser.add_argument(
                f"--{name}", action=BooleanOptionalAction, default=SUPPRESS, help=meaning
            )
        parser.add_argument(
            "--alpha",
            nargs="+",
            type=_shares,
            metavar="A",
            help="A fixed α; or two, for under 10 words and past 50; or `default`.",
        )
        parser.add_argument(
            "--keep",
            metavar="COLUMNS",
            help=f"Columns to keep where they are given, among {','.join(KEEPABLE)}; or `none`.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        project = get_project(options["project"])
        switches = [name.replace("-", "_") for name in SWITCHES]
        changes = {name: options[name] for name in switches if name in options}
        if given := [share for shares in options["alpha"] or () for share in shares]:
            if len(given) > 2:
                raise InvalidInput("--alpha takes one number, or two for a progressive α.")
            changes["alpha"], changes["alpha_long"] = [*given, None][:2]
        if options["keep"] is not None:
            changes["keep"] = named_columns(options["keep"])
        if changes:
            configure(project=project, user=None, **changes)

        own = settings_of(project)
        shown = {
            "grammar": own.grammar and own.grammar.number,
            "lexicon": own.lexicon and own.lexicon.number,
            "tag-table": own.tag_table and own.tag_table.number,
            **{name: "yes" if getattr(own, name.replace("-", "_")) else "no" for name in SWITCHES},
            "alpha": " ".join(f"{a:g}" for a in (own.alpha, own.alpha_long) if a is not None),
            "keep": ",".join(own.keep),
        }
        for name, value in shown.items():
            self.stdout.write(f"{name:<19}{value or 'none'}")


def _shares(text: str) -> list[float]:
    if text == "default":
        return [share for share in DEFAULT if share is not None]
    try:
        return [float(text.replace(",", "."))]
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is no number. Give one such as 0.006.") from None

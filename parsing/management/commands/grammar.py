import json
from argparse import SUPPRESS, ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing import coverage, grammar_versions
from parsing.errors import TooAmbiguous
from parsing.grammar import starters
from parsing.grammar.units import Units
from parsing.models import GrammarVersion
from parsing.setups import settings_of
from treebank.errors import InvalidInput, NotFound, StaleRevision
from treebank.management.base import JobCommand, open_file
from treebank.models import Project
from treebank.projects import get_project, receiving
from treebank.site import schema


class Command(JobCommand):
    help = "Parse with a written grammar, or keep a project's grammar versions."
    # Every action but `parse` prepares the database itself.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

        def action(name: str, help: str) -> ArgumentParser:
            own = actions.add_parser(name, help=help, description=help)
            own.add_argument("--traceback", action="store_true", help=SUPPRESS)
            if name != "parse":
                own.add_argument("project", help="Made if need be." if name == "import" else None)
            return own

        parse = action("parse", "Write every analysis of a sentence as CoNLL-U. Needs no project.")
        parse.add_argument("file", type=Path, help="The grammar.")
        _add_encoding(parse)
        parse.add_argument("sentence", help="Its words, with spaces between them.")
        parse.add_argument("--count", action="store_true", help="Write only their number.")
        parse.add_argument("--best", type=int, metavar="K", help="Write only the K best.")
        parse.add_argument(
            "--labels",
            default="",
            help="A label for each word, as in 'pred S det|a-obj _'. A _ leaves the word free.",
        )

        action("list", "List the versions, newest first.")

        store = action("import", "Save a file or a starter grammar as a written version.")
        store.add_argument("file", type=Path, help="The grammar.")
        store.add_argument(
            "--starter",
            action="store_true",
            help=f"FILE names a grammar that Bosquet ships: {', '.join(starters.names())}.",
        )
        _add_encoding(store)
        store.add_argument(
            "--parent",
            type=int,
            metavar="N",
            help="The version that it started from. Default: the last that was imported.",
        )
        store.add_argument(
            "--replaces", type=int, metavar="N", help="The newest written one, if not the parent."
        )
        store.add_argument("--use", action="store_true", help="Parse with it from now on.")

        _add_number(action("export", "Write the text of a version."))

        diff = action("diff", "Write what a version changes, as a unified diff.")
        _add_number(diff)
        diff.add_argument("--against", type=int, metavar="N", help="Default: its parent.")

        use = action("use", "Choose the written grammar that the project parses with.")
        choice = use.add_mutually_exclusive_group(required=True)
        choice.add_argument("number", type=int, nargs="?", help="The version.")
        choice.add_argument("--none", action="store_true", help="Parse without a written grammar.")

        check = action("coverage", "Check which gold trees a version licenses, gained and lost.")
        _add_number(check)
        output = check.add_mutually_exclusive_group()
        output.add_argument("--show", choices=coverage.OUTCOMES, help="List these sentences.")
        output.add_argument("--types", action="store_true", help="List its types, with their use.")
        output.add_argument("--type", type=int, metavar="T", help="List the sentences that use T.")
        output.add_argument("--json", action="store_true", help="Write the counts as JSON.")
        output.add_argument(
            "--background", action="store_true", default=SUPPRESS, help="Queue it for a worker."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "parse":
            self.parse(options)
            return
        schema.prepare()
        if options["action"] == "import":
            self.store(options)
        else:
            getattr(self, f"do_{options['action']}")(get_project(options["project"]), options)

    def parse(self, options: dict[str, Any]) -> None:
        from parsing.grammar.reading import read
        from parsing.parser import Parser

        if options["best"] is not None and options["best"] < 1:
            raise InvalidInput("--best must be 1 or more.")
        grammar = read(_text(options), options["file"].name)
        words = Units(grammar).join(options["sentence"].split())
        labels = [None if own == "_" else own.split("|") for own in options["labels"].split()]
        session = Parser(grammar=grammar, strict=True).open(words)
        if options["count"]:
            self.stdout.write(str(count := session.count(labels=labels)))
            if not count.number:
                session.parse(labels=labels)  # raises, with the reason
            return
        number = 0
        try:
            for number, parse in enumerate(
                islice(session.analyses(labels=labels), options["best"]), 1
            ):
                header = f"# sent_id = {number}\n# text = {' '.join(words)}\n"
                self.stdout.write(f"{header}{parse.conllu()}\n", ending="")
        except TooAmbiguous as error:
            if not number:
                raise
            self.tell(f"Stopped after {number:,} analyses. {error}")

    def do_list(self, project: Project, options: dict[str, Any]) -> None:
        in_use = grammar_versions.ids_in_use([project])
        for version in grammar_versions.versions_of(project):
            self._row(
                version.number,
                "induced" if version.induced else "written",
                f"from {version.parent.number}" if version.parent else "-",
                version.author or "-",
                f"{version.created_at:%Y-%m-%d %H:%M %Z}",
                "in use" if version.pk in in_use else "-",
            )

    def store(self, options: dict[str, Any]) -> None:
        """A grammar's units shape the cutting of text, so a team may begin with this command."""
        name = options["file"].name
        text = starters.text(name) if options["starter"] else _text(options)
        with receiving(options["project"]) as (project, is_new):
            version = self._save(project, text, options)
        if is_new:
            self.tell(f"Made the project {project}.")
        self.stdout.write(str(version.number))
        if options["use"]:
            self.do_use(project, {"number": version.number})
        else:
            self.tell(f"To parse with it: bosquet grammar use {project} {version.number}")

    def _save(self, project: Project, text: str, options: dict[str, Any]) -> GrammarVersion:
        imported = grammar_versions.versions_of(project).filter(induced=False, author=None)
        replaced = _numbered(project, options["replaces"])
        try:
            return grammar_versions.save(
                project=project,
                text=text,
                name=options["file"].name,
                parent=_numbered(project, options["parent"]) or imported.first(),
                replaces=replaced.pk if replaced else None,
                user=None,
            )
        except grammar_versions.StaleGrammar as error:
            number = error.newest.number
            raise StaleRevision(
                f"{error} See `bosquet grammar diff {project} {number}`. Then give --parent"
                f" {number} if your text has its changes, or --replaces {number} to drop them."
            ) from None

    def do_export(self, project: Project, options: dict[str, Any]) -> None:
        self.stdout.write(_chosen(project, options).text)

    def do_diff(self, project: Project, options: dict[str, Any]) -> None:
        new = _chosen(project, options)
        old = _numbered(project, options["against"]) or new.parent
        self.stdout.write(grammar_versions.diff(old, new), ending="")

    def do_use(self, project: Project, options: dict[str, Any]) -> None:
        if version := _numbered(project, options["number"]):
            grammar_versions.use(version=version, user=None)
        elif current := settings_of(project).grammar:
            grammar_versions.withdraw(version=current, user=None)
        self.tell(f"{project} now parses with {version or 'no written grammar'}.")

    def do_coverage(self, project: Project, options: dict[str, Any]) -> None:
        version, number = _chosen(project, options), options["type"]
        if number is not None:
            coverage.type_numbered(version, number)
        self.run_job(project=project, kind="coverage", parameters={"grammar": version.pk})
        if options["types"]:
            for own in coverage.types(version):
                self._row(own.number, own.sentences, f"{own.entry}: {own.type}")
        elif options["show"] or number:
            for verdict in coverage.verdicts(version, options["show"] or "", number).iterator():
                words = ",".join(map(str, coverage.words_using(verdict, number)))
                why = words or verdict.reason.replace("\n", " | ") or "-"
                self._row(verdict.tree.sentence, verdict.tree.version, why)
        elif options["json"]:
            self.stdout.write(json.dumps(coverage.counts(version)))
        elif not self.background:
            for name, count in coverage.counts(version).items():
                self._row(name, count)

    def _row(self, *cells: object) -> None:
        self.stdout.write("\t".join(str(cell).replace("\t", " ") for cell in cells))


def _add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="utf-8", metavar="E", help="Default: utf-8.")


def _add_number(parser: ArgumentParser) -> None:
    parser.add_argument(
        "number", type=int, nargs="?", help="Default: the newest written version, else the newest."
    )


def _text(options: dict[str, Any]) -> str:
    with open_file(options["file"]) as stream:
        return grammar_versions.text_of(stream, options["file"].name, options["encoding"])


def _numbered(project: Project, number: int | None) -> GrammarVersion | None:
    return None if number is None else grammar_versions.numbered(project, number)


def _chosen(project: Project, options: dict[str, Any]) -> GrammarVersion:
    newest = grammar_versions.versions_of(project).order_by("induced", "-pk").first()
    if version := _numbered(project, options["number"]) or newest:
        return version
    raise NotFound(f"{project} has no grammar yet. Train a model, or import a grammar.")

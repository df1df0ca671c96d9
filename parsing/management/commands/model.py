import json
from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from parsing import loop, transfer
from parsing.activation import activate
from parsing.models import Decision, ModelVersion
from parsing.setups import active_model
from treebank.errors import InvalidInput, NotFound
from treebank.management.base import BosquetCommand, open_file
from treebank.models import Project
from treebank.projects import get_project, receiving
from treebank.wording import counted


class Command(BosquetCommand):
    help = "List, restore, export, import or copy models, and set the learning loop."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

        def action(name: str, text: str) -> ArgumentParser:
            own: ArgumentParser = actions.add_parser(name, help=text, description=text)
            own.add_argument("project", metavar="PROJECT")
            own.add_argument("--traceback", action="store_true", help=SUPPRESS)
            return own

        action("list", "List the models, each with the last decision about it.")
        action("activate", "Parse with this model from now on.").add_argument("number", type=int)
        export = action("export", "Write a model as one file.")
        export.add_argument("file", type=Path)
        export.add_argument("--overwrite", action="store_true", help="Replace an existing file.")
        action("import", "Add a model from its file.").add_argument("file", type=Path)
        copy = action("copy", "Copy a model of PROJECT to TARGET, which is made if need be.")
        copy.add_argument("target", metavar="TARGET")
        for own in (export, copy):
            own.add_argument("--number", type=int, help="Default: the active model.")
        settings = action("loop", "Show or change when a worker trains again.")
        switch = settings.add_mutually_exclusive_group()
        switch.add_argument("--on", dest="enabled", action="store_true", default=None)
        switch.add_argument("--off", dest="enabled", action="store_false", default=None)
        settings.add_argument(
            "--trees", dest="least_trees", type=int, metavar="N", help="Gold trees to wait for."
        )
        settings.add_argument(
            "--growth", type=int, metavar="PERCENT", help="Of the team's trees, if that is more."
        )
        action("curve", "Measure the learning curve.").add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        getattr(self, f"do_{options['action']}")(options["project"], options)

    def do_list(self, name: str, options: dict[str, Any]) -> None:
        project = get_project(name)
        reasons = {own.model_id: own.reason for own in Decision.objects.of(project).reverse()}
        models = ModelVersion.objects.filter(project=project).select_related("activation")
        for model in models.order_by("number"):
            state = "outdated" if model.is_outdated else "active" * hasattr(model, "activation")
            score = f"LAS {model.scores['las']:.1f}" if "las" in model.scores else "-"
            size = counted(model.sentences, "tree")
            cells = model.number, state or "-", model.origin, size, score, reasons.get(model.pk, "")
            self.stdout.write("\t".join(map(str, cells)))
        if not models.exists():
            self.tell(_no_model(project))

    def do_activate(self, name: str, options: dict[str, Any]) -> None:
        model = _find(get_project(name), options["number"])
        activate(model=model, user=None)
        self.tell(f"{model.project} now parses with {model}.")

    def do_export(self, name: str, options: dict[str, Any]) -> None:
        model, path = _find(get_project(name), options["number"]), options["file"]
        file_name, data = transfer.export_model(model=model, user=None)
        path = path / file_name if path.is_dir() else path
        try:
            with path.open("wb" if options["overwrite"] else "xb") as file:
                file.write(data)
        except FileExistsError:
            raise InvalidInput(f"{path} exists. Choose another name, or add --overwrite.") from None
        except OSError as error:
            raise InvalidInput(f"Cannot write {path}: {error.strerror}.") from None
        self.tell(f"Wrote {model} of {model.project} to {path}.")

    def do_import(self, name: str, options: dict[str, Any]) -> None:
        with open_file(path := options["file"]) as stream, receiving(name) as (project, _):
            files = [(path.name, stream)]
            result = self.run_here(project=project, kind="import_model", parameters={}, files=files)
        self.tell(result["summary"])

    def do_copy(self, name: str, options: dict[str, Any]) -> None:
        model = _find(get_project(name), options["number"])
        with receiving(options["target"], model.project.language) as (project, _):
            self.tell(transfer.copy_model(model=model, project=project, user=None)["summary"])

    def do_loop(self, name: str, options: dict[str, Any]) -> None:
        project = get_project(name)
        if changes := {key: options[key] for key in loop.SETTINGS if options[key] is not None}:
            loop.configure(project=project, user=None, **changes)
        status = loop.status(project)
        settings = status.settings
        self.stdout.write(
            f"The learning loop of {project} is {'on' if settings.enabled else 'off'}. It waits for"
            f" {counted(settings.least_trees, 'gold tree')} or {settings.growth}% of the team's,"
            f" whichever is more: {status.changed:,} of {status.trigger:,} so far."
        )
        if job := status.setback:
            self.tell(f"Its last training, {job}, did not finish. {job.error}".strip())

    def do_curve(self, name: str, options: dict[str, Any]) -> None:
        result = self.run_here(project=get_project(name), kind="curve", parameters={})
        if options["json"]:
            self.stdout.write(json.dumps({key: result[key] for key in ("experiment", "history")}))
        else:
            for point in result["experiment"]["points"]:
                self.stdout.write(f"{point['trees']}\t{point['las']:.2f}")
        self.tell(result["summary"])


def _find(project: Project, number: int | None) -> ModelVersion:
    if number is None:
        if model := active_model(project):
            return model
        raise NotFound(_no_model(project))
    if model := ModelVersion.objects.filter(project=project, number=number).first():
        return model
    raise NotFound(f"{project} has no model {number}. `bosquet model list {project}` lists them.")


def _no_model(project: Project) -> str:
    return f"{project} has no model yet. Train one, or import or copy one with `bosquet model`."

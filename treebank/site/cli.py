"""The `bosquet` command: Django's, with a home that makes itself and failures that can be read."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class

from treebank import __version__
from treebank.failures import explain

PACKAGES = Path(__file__).parents[2]
APPS = ("treebank", "parsing", "annotation")
# Our other commands run without the web site, which takes longer to load than a file to parse.
WEB_COMMANDS = ("serve", "demo")
# Django's commands that must find the tables as they are, and those that need none.
MIGRATION_COMMANDS = ("migrate", "makemigrations", "showmigrations", "sqlmigrate")
OFFLINE_COMMANDS = ("check", "compilemessages", "diffsettings", "makemessages", "spectacular")
DJANGO_COMMANDS_FOR_USERS = {
    "createsuperuser": "Make an account that may do everything.",
    "changepassword": "Set an account's password.",
    "axes_reset": "Let in again whoever gave too many wrong passwords.",
}


class Bosquet(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        ours = {
            name: load_command_class(app, name).help.partition("\n")[0]
            for name, app in sorted(get_commands().items())
            if app in APPS
        }
        sections = {"Commands": ours, "Accounts": DJANGO_COMMANDS_FOR_USERS}
        lines = [f"usage: {self.prog_name} COMMAND [OPTIONS]", ""]
        for title, commands in sections.items():
            lines += [f"{title}:", *(f"  {name:17}{text}" for name, text in commands.items()), ""]
        lines += [
            f"`{self.prog_name} COMMAND --help` describes one command.",
            f"Django's own commands work as usual; `{self.prog_name} help --commands` lists all.",
        ]
        return "\n".join(lines)

    def fetch_command(self, subcommand: str) -> BaseCommand:
        from treebank.site import schema

        command = super().fetch_command(subcommand)
        execute = command.execute

        # Wrapped, so that --help and mistyped options are answered before the database is opened.
        def prepare_and_execute(*args: Any, **options: Any) -> Any:
            if subcommand in MIGRATION_COMMANDS:
                with schema.locked():
                    return execute(*args, **options)
            if getattr(command, "needs_database", subcommand not in OFFLINE_COMMANDS):
                schema.prepare()
            return execute(*args, **options)

        command.execute = prepare_and_execute  # type: ignore[method-assign]
        return command


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    if name in ("--version", "version"):
        print("Bosquet", __version__)
        return

    ours = any((PACKAGES / app / "management/commands" / f"{name}.py").is_file() for app in APPS)
    module = "core_settings" if ours and name not in WEB_COMMANDS else "settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"treebank.site.{module}")
    if name == "demo" and not os.environ.get("BOSQUET_HOME", "").strip():
        os.environ["BOSQUET_HOME"] = str(Path(".demo").absolute())
    if isinstance(sys.stdout, io.TextIOWrapper):
        # CoNLL-U is UTF-8 with line feeds, whatever the locale and the system.
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    # `kill` gets the same tidy stop as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    try:
        _run()
    except BrokenPipeError:
        # The reader has all it wants, as with `| head`. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        sys.exit(130)
    except Exception as error:
        message = explain(error)
        # Under `shell` the failing code is the user's, who wants the traceback.
        if "--traceback" in sys.argv or (name == "shell" and not message):
            raise
        message = message or (
            f"{type(error).__name__}: {error}. This was not foreseen."
            " To see where it happened, or to report it, run the command again with --traceback."
        )
        sys.exit(f"Error: {message}")


def _run() -> None:
    from django.conf import settings

    # Django would set a bad setting aside, and report something else in its place.
    _ = settings.INSTALLED_APPS
    Bosquet(["bosquet", *sys.argv[1:]]).execute()
    sys.stdout.flush()

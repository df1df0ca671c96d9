"""Django's dispatcher, with our help page and a database that is ready for each command."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class

from treebank.site import schema

# Django's commands that must find the tables as they are, and those that need none.
MIGRATION_COMMANDS = ("migrate", "makemigrations", "showmigrations", "sqlmigrate")
OFFLINE_COMMANDS = ("check", "compilemessages", "diffsettings", "makemessages", "spectacular")
DJANGO_COMMANDS_FOR_USERS = {
    "createsuperuser": "Make an account that may do everything.",
    "changepassword": "Set an account's password.",
    "axes_reset": "Let in again whoever gave too many wrong passwords.",
}


class Dispatcher(ManagementUtility):
    def execute(self) -> None:
        # Django would set a bad setting aside, and report something else in its place.
        _ = settings.INSTALLED_APPS
        super().execute()

    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        ours = {
            name: load_command_class(app, name).help.partition("\n")[0]
            for name, app in sorted(get_commands().items())
            if app in settings.BOSQUET_APPS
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

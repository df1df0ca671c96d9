"""The `bosquet` command."""

import os


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treebank.site.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()

from argparse import SUPPRESS
from typing import Any

from django.core.management import CommandParser

from treebank.management.base import BosquetCommand


class Command(BosquetCommand):
    help = "Run queued jobs, beside the worker that `serve` starts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *, supervised: bool, **options: Any) -> None:
        from treebank.jobs import broker, worker

        # `serve` has checked, and its worker must outlast a broker that is restarting.
        if not supervised:
            broker.check()
        worker.work(supervised=supervised)

import ipaddress
import signal
from argparse import ArgumentTypeError
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandParser

from treebank.management.base import BosquetCommand


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


class Command(BosquetCommand):
    help = "Run the web site, with one worker for its jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="The address to listen on. By default only this machine can connect.",
        )
        parser.add_argument(
            "--port", type=port_number, default=8000, help="8000 by default; 0 takes any free one."
        )
        parser.add_argument(
            "--no-worker", action="store_true", help="Leave the jobs to `bosquet worker`."
        )

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        from treebank.jobs import broker
        from treebank.jobs.supervision import supervised_worker
        from treebank.site import server

        # A shell starts background processes with Ctrl-C's signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with server.listen(host, port) as listener:
            self.check()
            broker.check()
            greeting = self.prepare()
            web = server.create(listener)
            if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
                self.warn_of_exposure()
            with nullcontext() if no_worker else supervised_worker():
                # In one write, so that whoever waits for the address has the rest too.
                self.stdout.write(f"Bosquet is at {server.address_of(listener)}\n{greeting}")
                self.stdout.flush()
                self.tell(f"Its home is {settings.HOME}. Ctrl-C stops it.")
                web.run()

    def prepare(self) -> str:
        """Do what must come before serving, and return what to print under the address."""
        if not User.objects.filter(is_active=True).exclude(password__startswith="!").exists():
            self.tell("Nobody can log in yet. Make an account with `bosquet createsuperuser`.")
        return ""

    def warn_of_exposure(self) -> None:
        if not settings.PUBLIC_HOSTS:
            self.tell("Set BOSQUET_ALLOWED_HOSTS to this server's name, or others will be refused.")
        if not settings.TLS_PROXY:
            self.tell("Passwords will cross the network in the clear: see BOSQUET_TLS_PROXY.")

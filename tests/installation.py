"""A real Bosquet in a home of its own, driven as a user drives it: through its command."""

import itertools
import os
import re
import secrets
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
PATIENCE_SECONDS = 120

# Each process of pytest-xdist has sixteen, and leaves the first to the tests that run within it.
_FIRST_DATABASE = 16 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_redis_databases = itertools.cycle(range(_FIRST_DATABASE + 1, _FIRST_DATABASE + 16))


def on_redis(number=_FIRST_DATABASE):
    """The environment that names this database, if the tests have a Redis."""
    url = urlsplit(os.environ.get("CELERY_BROKER_URL", ""))
    if url.scheme != "redis":
        return {}
    return {"CELERY_BROKER_URL": url._replace(path=str(number)).geturl()}


def eventually(probe, what="the expected state"):
    """Wait until `probe()` is true, and return it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := probe()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


def is_running(pid):
    """Whether process `pid` is there. One that has ended and awaits its parent is not."""
    state = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def log_in(server, username, password):
    """Fill in the login page as a browser would. Returns an opener with the session, or None."""
    cookies = HTTPCookieProcessor()
    opener = build_opener(ProxyHandler({}), cookies)
    with opener.open(f"{server.url}/admin/login/") as page:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.read().decode())[1]
    form = {"username": username, "password": password, "csrfmiddlewaretoken": token}
    try:
        opener.open(f"{server.url}/admin/login/?next=/admin/", urlencode(form).encode()).close()
    except HTTPError as error:
        if error.code != HTTPStatus.TOO_MANY_REQUESTS:
            raise
    return opener if any(cookie.name == "bosquet_session" for cookie in cookies.cookiejar) else None


class Process(subprocess.Popen):
    """A command in the background. A server also has its `url`, with no final slash."""

    url = ""

    def __init__(self, command, log, **options):
        self.log = log
        with log.open("wb") as file:
            super().__init__(
                command,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=subprocess.STDOUT,
                # A shell's background jobs ignore Ctrl-C, and so would their children.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **options,
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def expect(self, pattern):
        """Wait for `pattern` in what the command prints, and return the match."""

        def search():
            ended = self.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, f"It ended without printing {pattern!r}:\n{self.output}"
            return match

        return eventually(search, repr(pattern))

    def stop(self):
        self.terminate()
        try:
            return self.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            return self.wait()


class Installation:
    """On PostgreSQL and Redis if DATABASE_URL and CELERY_BROKER_URL are set."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"
        self.processes = []
        self.env = {
            name: value
            for name, value in os.environ.items()
            if name != "DJANGO_SETTINGS_MODULE" and not name.startswith("BOSQUET_")
        }
        self.env |= {"BOSQUET_HOME": str(self.home), "PYTHONPATH": str(ROOT)}
        self._database = f"bosquet_test_{secrets.token_hex(6)}"
        if url := os.environ.get("DATABASE_URL"):
            _on_postgresql(f"CREATE DATABASE {self._database}")
            self.env["DATABASE_URL"] = urlsplit(url)._replace(path=self._database).geturl()
        self.env |= on_redis(next(_redis_databases))

    def command(self, *args):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, args)]

    def run(self, *args, check=True, env=None, input=""):
        """Run a command to its end, in `self.folder`. Its `stdout` and `stderr` are text."""
        done = subprocess.run(
            self.command(*args),
            env=self.env | (env or {}),
            cwd=self.folder,
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=5 * PATIENCE_SECONDS,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not (check and done.returncode), done.stderr
        return done

    def python(self, code):
        """Run `code` with the installation's models at hand, and return what it prints."""
        return self.run("shell", "--verbosity=0", "--command", code).stdout.strip()

    def query(self, sql):
        """The rows of `sql`, read straight from the database: quick enough to poll."""
        if url := self.env.get("DATABASE_URL"):
            return _on_postgresql(sql, url)
        with closing(sqlite3.connect(self.home / "bosquet.sqlite3", timeout=60)) as db, db:
            return db.execute(sql).fetchall()

    def create_user(self, name, *, superuser=False):
        """Make an account, and return its password."""
        password = secrets.token_urlsafe()
        method = "create_superuser" if superuser else "create_user"
        self.python(f"User.objects.{method}({name!r}, password={password!r})")
        return password

    def start(self, *args, env=None):
        """Start a command, which is stopped with the installation."""
        log = self.folder / f"{len(self.processes)}-{args[0]}.log"
        process = Process(self.command(*args), log, env=self.env | (env or {}), cwd=self.folder)
        self.processes.append(process)
        return process

    def serve(self, *args, command="serve", env=None):
        """Start the web server and its worker on a free port, and wait until it listens."""
        server = self.start(command, "--port=0", *args, env=env)
        server.url = server.expect(r"Bosquet is at (\S+)/\n")[1]
        return server

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.stop()
            # pytest shows this when the test has failed.
            print(f"--- {process.log.name}\n{process.output}")
        if os.environ.get("DATABASE_URL"):
            _on_postgresql(f"DROP DATABASE {self._database} WITH (FORCE)")


def _on_postgresql(sql, url=None):
    import psycopg

    with psycopg.connect(url or os.environ["DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []

"""The `bosquet` command, its home, and how it fails."""

import re
import socket
import stat
import subprocess

import pytest

from tests.installation import ROOT
from treebank import __version__


@pytest.fixture
def closed_port():
    """A port of ours on which nothing listens."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


def failure(bosquet, *args, **env):
    """The one line with which a command fails."""
    done = bosquet.run(*args, env=env, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


def test_help_and_version_need_no_home(bosquet):
    assert bosquet.run("--version").stdout == f"Bosquet {__version__}\n"
    listing = bosquet.run("--help").stdout
    assert listing.index("  serve ") < listing.index("  createsuperuser ")
    assert "--port" in bosquet.run("serve", "--help").stdout
    assert not bosquet.home.exists()


def test_the_manual_has_every_command_and_option(bosquet):
    manual = (ROOT / "docs/commands.md").read_text()
    for path in ROOT.glob("[a-z]*/management/commands/[a-z]*.py"):
        section = re.search(rf"^## {path.stem}\n(.*?)(?=^## |\Z)", manual, re.M | re.S)
        assert section, path.stem
        usage = bosquet.run(path.stem, "--help").stdout.partition("\n\n")[0]
        options = set(re.findall(r"--[a-z-]+", usage)) - {"--traceback"}
        assert options <= set(re.findall(r"--[a-z-]+", section[1])), path.stem


def test_the_home_is_private_and_keeps_its_secret_key(bosquet):
    show = "from django.conf import settings; print(settings.SECRET_KEY)"
    key = bosquet.python(show)
    assert len(key) >= 50
    assert bosquet.python(show) == key
    for path in [bosquet.home, *bosquet.home.iterdir()]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_commands_that_start_together_share_one_new_home(bosquet):
    show = "from django.conf import settings; print(settings.SECRET_KEY, Project.objects.count())"
    commands = [bosquet.start("shell", "-v0", "-c", show) for _ in range(3)]
    commands.append(bosquet.start("migrate"))
    assert [command.wait(120) for command in commands] == [0, 0, 0, 0]
    assert len({command.output for command in commands[:3]}) == 1
    applied = bosquet.query("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied))


def test_the_tables_of_the_web_site_come_when_it_is_first_used(bosquet):
    assert "nothing" in failure(bosquet, "jobs", "nothing")
    assert ("sessions",) not in bosquet.query("SELECT app FROM django_migrations")
    assert bosquet.python("print(Session.objects.count())") == "0"


def test_a_home_may_have_any_name(bosquet):
    home = "mes données ?50% #1"
    server = bosquet.serve(env={"BOSQUET_HOME": home, "DATABASE_URL": "", "CELERY_BROKER_URL": ""})
    server.expect("Worker .* is ready")
    assert server.stop() == 0
    assert [path.name for path in bosquet.folder.iterdir() if path.is_dir()] == [home]


def test_commands_start_without_the_web_site_or_the_queue(bosquet):
    bosquet.run("migrate")
    for command in [("parse", "none", "none.conllu"), ("export_corpus", "none"), ("jobs", "none")]:
        log = bosquet.run(*command, env={"PYTHONPROFILEIMPORTTIME": "1"}, check=False).stderr
        imported = set(re.findall(r"^import time:.*\| +(\S+)$", log, re.M))
        assert {"django.db", "treebank.management.base"} <= imported
        assert not imported & {
            "celery",
            "django.contrib.admin.sites",
            "django.db.migrations.executor",
            "rest_framework.settings",
            "sklearn",
            "treebank.admin",
            "treebank.api",
        }


def test_the_migrations_match_the_models(bosquet):
    assert "No changes" in bosquet.run("makemigrations", "--check", "--dry-run").stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "localhost"),
        ("DATABASE_URL", "mysql://curator:hush@localhost/bosquet"),
        ("DATABASE_URL", "postgresql://curator:hush@localhost"),
        ("DATABASE_URL", "postgresql://curator:hush@localhost:port/bosquet"),
        ("CELERY_BROKER_URL", "localhost:6379"),
        ("CELERY_BROKER_URL", "redis://:hush@localhost:port"),
        ("BOSQUET_DEBUG", "perhaps"),
        ("BOSQUET_TIME_ZONE", "Nantes"),
    ],
)
def test_a_bad_setting_is_named(bosquet, name, value):
    message = failure(bosquet, "jobs", "corpus", **{name: value})
    assert message.startswith(f"Error: {name} ")
    assert "hush" not in message


def test_a_database_that_is_down_is_one_message(bosquet, closed_port):
    url = f"postgresql://curator:hush@127.0.0.1:{closed_port}/bosquet"
    for command in [("jobs", "corpus"), ("migrate",), ("serve", "--port=0")]:
        message = failure(bosquet, *command, DATABASE_URL=url)
        assert "Cannot use PostgreSQL" in message
        assert "hush" not in message


def test_a_broker_that_is_down_is_one_message_and_stops_only_what_needs_it(bosquet, closed_port):
    bosquet.env["DJANGO_SETTINGS_MODULE"] = "tests.drills.settings"
    bosquet.env["CELERY_BROKER_URL"] = f"redis://:hush@127.0.0.1:{closed_port}/0"
    for command in [("serve", "--port=0"), ("worker",), ("drill", "fine", "--background")]:
        message = failure(bosquet, *command)
        assert "Cannot reach the job queue" in message
        assert "hush" not in message
    bosquet.run("drill", "fine")

    # As the web site does, when the broker goes down under it.
    bosquet.python(
        "from treebank.jobs import enqueue;"
        "enqueue(project=Project.objects.get(), kind='drill', parameters={}, user=None)"
    )
    assert bosquet.query("SELECT state FROM treebank_job ORDER BY id") == [("done",), ("queued",)]


def test_a_home_that_cannot_be_made_is_one_message(bosquet):
    (bosquet.folder / "file").touch()
    for home in ("file", "file/home"):
        message = failure(bosquet, "jobs", "corpus", BOSQUET_HOME=home, DATABASE_URL="")
        assert "Set BOSQUET_HOME to a folder" in message


def test_a_damaged_database_is_one_message(bosquet):
    bosquet.home.mkdir()
    (bosquet.home / "bosquet.sqlite3").write_text("This is not a database, but a long sentence.")
    assert "bosquet.sqlite3: file is not" in failure(bosquet, "jobs", "corpus", DATABASE_URL="")


def test_a_port_in_use_is_one_message(bosquet):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        message = failure(bosquet, "serve", "--port", taken.getsockname()[1])
    assert "choose another --port" in message


def test_a_closed_pipe_ends_a_command_quietly(bosquet):
    bosquet.run("import_corpus", "corpus", ROOT / "treebank/site/demo/gold-recit.conllu")
    export = bosquet.command("export_corpus", "corpus", "--layer=source")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(export, env=bosquet.env, **pipes) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)

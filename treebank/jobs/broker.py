"""Telling the workers that a job is ready. Celery is imported only when there is one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings

from treebank.errors import BosquetError
from treebank.models.job import JobQuerySet

logger = logging.getLogger(__name__)

TASK = "bosquet.run_job"


class BrokerDown(BosquetError):
    """The queue cannot be reached."""


def announce(jobs: JobQuerySet) -> None:
    """Send a message for each of `jobs` that a worker could start now."""
    ids = list(jobs.ready().filter(foreground=False).order_by("pk").values_list("pk", flat=True))
    if not ids:
        return
    from treebank.site.celery import app

    try:
        with _connection() as connection:
            for pk in ids:
                app.send_task(TASK, [pk], connection=connection)
    except BrokerDown as error:
        logger.warning("%s Job %s stays queued until it is back.", error, ids[0])


def check() -> None:
    """Raise `BrokerDown` unless a message could be sent."""
    from treebank.site.celery import app

    with _connection() as connection:
        app.amqp.default_queue(connection.default_channel).declare()


@contextmanager
def _connection() -> Iterator[Any]:
    from treebank.site.celery import app

    try:
        with app.connection_for_write() as connection:
            yield connection.ensure_connection(max_retries=0)
    except Exception as error:  # Each transport raises its own library's errors.
        cause = str(error).partition("\n")[0].rstrip(".")
        if settings.CELERY_BROKER_URL:
            advice = "Check the server and CELERY_BROKER_URL."
        else:
            advice = f"It is safe to delete {settings.HOME / 'queue.sqlite3'} while Bosquet is off."
        raise BrokerDown(f"Cannot reach the job queue: {cause}. {advice}") from error

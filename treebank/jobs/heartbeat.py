"""The thread that speaks for a running job."""

import logging
import threading
import time

from django.db import Error, connection
from django.db.models.functions import Now

from treebank.errors import Cancelled
from treebank.jobs import states
from treebank.models import Job
from treebank.progress import Progress

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
BEAT_SECONDS = 5


class Heartbeat:
    """The `Progress` of a running job.

    A thread does all the talking to the database, so that reporting costs the job nothing, and a
    job that reports nothing for an hour is still seen to be alive.
    """

    def __init__(self, job: Job, watcher: Progress) -> None:
        self._job = job
        self._watcher = watcher
        self._report = ("", 0.0)
        self._cancelled = False
        self._superseded = False
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._beat, name="heartbeat", daemon=True)

    def __call__(self, step: str, fraction: float, /) -> None:
        if self._superseded:
            raise Cancelled(f"The {self._job} was taken from this process.")
        # Work that is complete may be published already, and must not be called cancelled.
        if self._cancelled and fraction < 1:
            raise Cancelled(f"The {self._job} was cancelled.")
        self._report = (step, min(1.0, max(0.0, fraction)))
        self._watcher(*self._report)

    def __enter__(self) -> Progress:
        # Inside a caller's transaction, no other connection can see the job.
        if not connection.in_atomic_block:
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        if self._thread.is_alive():
            self._thread.join()

    def _beat(self) -> None:
        written, due = self._report, time.monotonic() + BEAT_SECONDS
        row = states.held(self._job)
        while not self._over.wait(LOOK_SECONDS):
            try:
                cancelled = row.values_list("cancel_requested", flat=True).first()
                self._superseded, self._cancelled = cancelled is None, bool(cancelled)
                report = self._report
                if report != written or time.monotonic() >= due:
                    row.update(
                        step=states.storable(report[0]), progress=report[1], heartbeat_at=Now()
                    )
                    written, due = report, time.monotonic() + BEAT_SECONDS
            except Error as error:
                logger.debug("No heartbeat for %s: %s", self._job, error)
                connection.close()
        connection.close()

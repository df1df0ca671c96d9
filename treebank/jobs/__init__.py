"""Long work, run by a Celery worker or in the foreground of a command.

The job table is the truth. A message only says that a job may be ready, so it does no harm
when one is lost or comes twice. The jobs of a project run one at a time, oldest first.
"""

from treebank.jobs.kinds import register
from treebank.jobs.submission import cancel, enqueue, files_of
from treebank.jobs.watches import watch

__all__ = ["cancel", "enqueue", "files_of", "register", "watch"]

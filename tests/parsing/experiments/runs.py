"""A finished cross-validation, for the tests of whatever shows one."""

from functools import cache

from django.utils import timezone

from parsing.experiments.crossvalidation import crossvalidate
from parsing.experiments.folds import Fold
from tests.parsing import held_out
from treebank.models import Job


@cache
def report():
    """Of a single fold, whose model the tests share."""
    return crossvalidate([Fold(held_out.SEEN, held_out.UNSEEN)], lambda *_: held_out.model())


def finished_run(project, **changes):
    result = {"summary": "It is over.", "notices": ["Mind this."], "report": report() | changes}
    ending = {"state": Job.State.DONE, "finished_at": timezone.now()}
    return Job.objects.create(project=project, kind="crossvalidate", result=result, **ending)

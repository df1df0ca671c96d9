from typing import Any

from treebank.jobs import register
from treebank.models import Job
from treebank.progress import Progress

# The imports wait until a job runs, so that a web process that only queues one stays small.


@register("train")
def run_training(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.training import train

    return train(project=job.project, user=job.author, progress=progress)


@register("preannotate")
def run_preannotation(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.preannotation import preannotate

    return preannotate(project=job.project, user=job.author, progress=progress)

from typing import Any

from treebank.jobs import files_of, register, watch
from treebank.models import Job, Project
from treebank.progress import Progress

# The imports wait until a job runs, so that a web process that only queues one stays small.


@register("train")
def run_training(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.training import train

    return train(project=job.project, user=job.author, automatic=job.automatic, progress=progress)


@register("preannotate")
def run_preannotation(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.preannotation import preannotate

    return preannotate(
        project=job.project, user=job.author, automatic=job.automatic, progress=progress
    )


@register("import_model")
def run_model_import(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.transfer import import_model

    [(name, stream)] = files_of(job)
    return import_model(
        project=job.project, name=name, stream=stream, user=job.author, progress=progress
    )


@register("curve")
def run_curve(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.curve import measure

    return measure(project=job.project, user=job.author, progress=progress)


@register("score_models")
def run_model_scoring(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.curve import score_models

    return score_models(project=job.project, user=job.author, progress=progress)


@register("crossvalidate")
def run_crossvalidation(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.crossvalidation import crossvalidate

    return crossvalidate(project=job.project, user=job.author, progress=progress, **job.parameters)


@register("coverage")
def run_coverage(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.coverage import check
    from parsing.grammar_versions import versions_of

    version = versions_of(job.project).get(pk=job.parameters["grammar"])
    return check(version=version, user=job.author, progress=progress)


@register("correction_rate")
def run_correction_rate(job: Job, progress: Progress) -> dict[str, Any]:
    from parsing.tag_tables import rate_on_gold

    return rate_on_gold(project=job.project, user=job.author, progress=progress)


@watch("learning loop")
def due_in_loop(project: Project) -> tuple[str, dict[str, Any]] | None:
    from parsing.loop import due_job

    return due_job(project)

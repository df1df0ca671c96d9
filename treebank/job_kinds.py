from typing import Any

from treebank.importing import import_files
from treebank.jobs import files_of, register
from treebank.models import Job
from treebank.progress import Progress


@register("import")
def run_import(job: Job, progress: Progress) -> dict[str, Any]:
    return import_files(
        project=job.project,
        files=files_of(job),
        user=job.author,
        progress=progress,
        **job.parameters,
    )

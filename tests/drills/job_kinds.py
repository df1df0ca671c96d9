import os
import signal
import time

from django.conf import settings

from treebank.changes import bulk_change
from treebank.errors import InvalidInput
from treebank.jobs import files_of, register


@register("drill")
def drill(job, progress):
    """Publish one change set, after doing what the drill's name says."""
    name = job.parameters["name"]
    with bulk_change(project=job.project, kind="drill", author=job.author, summary=name):
        progress("drilling", 0.25)
        with (settings.HOME / "journal").open("a") as journal:
            print(name, os.getpid(), file=journal)
        if name == "refused":
            raise InvalidInput("corpus.conllu, line 3: found 9 columns.")
        if name == "buggy":
            raise KeyError("a secret of the server")
        if name == "fatal":
            os.kill(os.getpid(), signal.SIGKILL)
        while name.startswith("held") and not (settings.HOME / "release").exists():
            if name != "held-in-silence":
                progress("drilling", 0.25)
            time.sleep(0.02)
    files = [f"{name}: {stream.read().decode()}" for name, stream in files_of(job)]
    return {"summary": f"Drilled {name}.", "notices": files}

import os
import signal
import time

from treebank import home
from treebank.changes import at_publication, bulk_change
from treebank.errors import InvalidInput
from treebank.jobs import files_of, register


@register("drill")
def drill(job, progress):
    """Publish one change set, after doing what the drill's name says."""
    name = job.parameters["name"]
    with bulk_change(project=job.project, kind="drill", author=job.author, summary=name) as cs:
        # A set with nothing to publish would not be kept.
        at_publication(cs, lambda: None)
        progress("drilling", 0.25)
        with (home.folder() / "journal").open("a") as journal:
            print(name, os.getpid(), file=journal)
        if name == "refused":
            raise InvalidInput("corpus.conllu, line 3: found 9 columns.")
        if name == "buggy":
            raise KeyError("a secret of the server")
        if name == "fatal":
            os.kill(os.getpid(), signal.SIGKILL)
        while name.startswith("held") and not (home.folder() / "release").exists():
            if name != "held-in-silence":
                progress("drilling", 0.25)
            time.sleep(0.02)
    files = [f"{name}: {stream.read().decode()}" for name, stream in files_of(job)]
    return {"summary": f"Drilled {name}.", "notices": files}

import io

from treebank.management.commands import serve


class Command(serve.Command):
    help = (
        "Load a small French treebank, train on it and serve it.\n"
        "Its home is .demo in the current folder, unless BOSQUET_HOME is set."
    )

    def prepare(self) -> str:
        from treebank.site import demo

        project, login = demo.set_up()
        for kind, parameters, paths in demo.remaining_jobs(project):
            files = [(path.name, io.BytesIO(path.read_bytes())) for path in paths]
            result = self.run_here(project=project, kind=kind, parameters=parameters, files=files)
            self.tell(result["summary"])
        return f"Username: {login.username}\nPassword: {login.password}"

"""What the server and the workers write to standard error."""

import logging


def _advise_on_hosts(record: logging.LogRecord) -> bool:
    """Django's advice is to edit ALLOWED_HOSTS, which our users set through the environment."""
    record.msg = record.getMessage().replace("ALLOWED_HOSTS", "BOSQUET_ALLOWED_HOSTS")
    record.args, record.exc_info = (), None
    return True


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A warning is about something foreseen, such as a broker that is restarting.
        if record.exc_info and record.levelno <= logging.WARNING:
            error = record.exc_info[1]
            brief = {"msg": f"{record.getMessage()} ({error})", "args": (), "exc_info": None}
            record = logging.makeLogRecord(vars(record) | brief)
        return super().format(record)


def configure(options: dict[str, str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("treebank").setLevel(options["level"])
    logging.getLogger("django.security.DisallowedHost").addFilter(_advise_on_hosts)
    # These two warn of every missing page, and of every request that waits for a thread.
    logging.getLogger("django.request").setLevel(logging.ERROR)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)

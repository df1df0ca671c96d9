"""The broker that needs no server: kombu's SQL transport on an SQLite file of its own."""

from typing import Any

from kombu.transport import sqlalchemy as sql
from sqlalchemy import URL, Engine, create_engine

from treebank import home


class Channel(sql.Channel):
    def _engine_from_config(self) -> Engine:
        # Built from its parts, since a path may hold characters that mean something in a URL.
        url = URL.create("sqlite", database=str(home.private_file("queue.sqlite3")))
        return create_engine(url, connect_args={"timeout": 30})

    def _get_or_create(self, queue: str) -> Any:
        # kombu looks for its tables and then makes them, which fails if two processes do so.
        with home.lock("queue"):
            return super()._get_or_create(queue)  # type: ignore[no-untyped-call]

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        message = super()._get(queue)  # type: ignore[no-untyped-call]
        # kombu only hides what it has delivered, and would keep it for ever.
        self.session.query(self.message_cls).filter_by(visible=False).delete()
        self.session.commit()
        return message


class Transport(sql.Transport):
    Channel = Channel
    # As a transport option, this would be passed on to SQLAlchemy, which refuses it.
    polling_interval = 0.25

"""Rows in their thousands, without a model instance or a statement for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any, TypeVar

from django.db import connection, models, transaction

T = TypeVar("T")

# Short enough that nobody waits long for SQLite's only write lock.
BATCH = 2000
ROWS_A_STATEMENT = 250


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert(model: type[models.Model], count: int, /, **columns: Any) -> Sequence[int]:
    """Insert `count` rows and return their ids.

    Each column is a list of database values, or one value for every row. Others are null.
    """
    if not count:
        return []
    quote = connection.ops.quote_name
    table = model._meta.db_table
    given = {name: value for name, value in columns.items() if value is not None}
    target = f"{quote(table)} (id, {', '.join(map(quote, given))})"
    values = [
        v if isinstance(v, list | tuple | range) else repeat(v, count) for v in given.values()
    ]
    ids: Sequence[int]
    with (
        transaction.atomic(savepoint=False),
        connection.cursor() as cursor,
        connection.wrap_database_errors,
    ):
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT array_agg(nextval(sequence)) FROM generate_series(1, %s),"
                " CAST(pg_get_serial_sequence(%s, 'id') AS regclass) AS sequence",
                [count, table],
            )
            ids = cursor.fetchone()[0]
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in zip(ids, *values, strict=True):
                    copy.write_row(row)
        else:
            # The transaction holds the write lock from its start, so nobody else takes these ids.
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            first = (cursor.fetchone()[0] or 0) + 1
            ids = range(first, first + count)
            # Many rows a statement, since a table with triggers journals each statement.
            marks = f"(%s{', %s' * len(given)})"
            for rows in batches(zip(ids, *values, strict=True), ROWS_A_STATEMENT):
                cursor.execute(
                    f"INSERT INTO {target} VALUES {', '.join([marks] * len(rows))}",
                    list(chain.from_iterable(rows)),
                )
    return ids


def update(model: type[models.Model], column: str, values: Mapping[int, Any]) -> None:
    """Set one column of the rows whose ids are the keys of `values`."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE id = %s",
            [(value, pk) for pk, value in values.items()],
        )

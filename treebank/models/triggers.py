"""The invariants that a CHECK cannot state, as triggers on SQLite and PostgreSQL.

A model of any app asks for them with class attributes:

    immutable = True             # Its rows refuse UPDATE.
    same_sentence = ("tree",)    # What these keys cite belongs to the row's own sentence.

SQLite loses a table's triggers when a migration remakes it, and fails on those that mention it.
So no migration holds them: they are dropped before migrating and installed afterwards.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connections, models, transaction

from treebank.models.layer import Layer, Pointer
from treebank.models.tree import Tree

PREFIX = "bosquet_"


def drop(*, using: str, **signal: Any) -> None:
    connection = connections[using]
    if connection.vendor == "postgresql":
        kind, rest = "FUNCTION", "CASCADE"
        names = "SELECT proname FROM pg_proc WHERE prorettype = 'trigger'::regtype"
        names += " AND pronamespace = current_schema()::regnamespace"
    else:
        kind, rest = "TRIGGER", ""
        names = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    with connection.cursor() as cursor:
        cursor.execute(names)
        for (name,) in cursor.fetchall():
            if name.startswith(PREFIX):
                cursor.execute(f"DROP {kind} IF EXISTS {name} {rest}")


def drop_before_migrations(*, using: str, plan: list[Any], **signal: Any) -> None:
    if plan:
        drop(using=using)


def install(*, using: str, **signal: Any) -> None:
    connection = connections[using]
    statements = _postgresql if connection.vendor == "postgresql" else _sqlite
    with transaction.atomic(using), connection.cursor() as cursor:
        drop(using=using)
        tables = connection.introspection.table_names(cursor)
        for model in apps.get_models():
            if model._meta.db_table in tables and not model._meta.proxy:
                frozen = getattr(model, "immutable", False)
                for statement in statements(model._meta.db_table, frozen, dict(_rules(model))):
                    cursor.execute(statement)


def _rules(model: type[models.Model]) -> Iterator[tuple[str, str]]:
    """Each message, with the condition on the row `new` that earns it."""
    for name in getattr(model, "same_sentence", ()):
        key = getattr(model, name).field
        cited = key.related_model._meta.db_table
        owner = f"SELECT sentence_id FROM {cited} WHERE id = new.{key.column}"
        yield (
            f"{model._meta.model_name}.{name} belongs to another sentence",
            f"new.{key.column} IS NOT NULL AND COALESCE(({owner}), 0) <> new.sentence_id",
        )
    if model is Pointer:
        yield (
            "a gold tree must be well formed",
            f"(SELECT kind FROM {Layer._meta.db_table} WHERE id = new.layer_id) = 'gold'"
            f" AND (SELECT fault FROM {Tree._meta.db_table} WHERE id = new.tree_id) <> ''",
        )


def _sqlite(table: str, frozen: bool, rules: dict[str, str]) -> Iterator[str]:
    checks = "".join(f"SELECT RAISE(ABORT, '{why}') WHERE {test};" for why, test in rules.items())
    refusal = f"SELECT RAISE(ABORT, '{table} is immutable');"
    for event, body in {"insert": checks, "update": refusal if frozen else checks}.items():
        if body:
            name = f"{PREFIX}{table}_{event}"
            yield f"CREATE TRIGGER {name} BEFORE {event} ON {table} BEGIN {body} END"


def _postgresql(table: str, frozen: bool, rules: dict[str, str]) -> Iterator[str]:
    # Once a statement, over all the rows that it wrote, so that COPY stays fast.
    def checks(rules: dict[str, str]) -> str:
        return "".join(
            f"IF EXISTS (SELECT FROM written WHERE {test.replace('new.', 'written.')}) THEN"
            f" RAISE integrity_constraint_violation USING MESSAGE = '{why}'; END IF;"
            for why, test in rules.items()
        )

    on_update = {f"{table} is immutable": "true"} if frozen else rules
    for event, body in {"insert": checks(rules), "update": checks(on_update)}.items():
        if body:
            name = f"{PREFIX}{table}_{event}"
            # The plan is kept for the session: one made for an empty table must suit a full one.
            yield (
                f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
                f" SET enable_seqscan = off SET jit = off AS $$ BEGIN {body} RETURN NULL; END $$"
            )
            yield (
                f"CREATE TRIGGER {name} AFTER {event} ON {table} REFERENCING NEW TABLE AS written"
                f" FOR EACH STATEMENT EXECUTE FUNCTION {name}()"
            )

"""Resolves the catalog's names in a statement, checking the caller's privileges."""

from collections.abc import Callable

from centrum_sandbox.engine.contract import Access, Column, EngineError, Table, TableName
from centrum_sandbox.engine.sql_text import Mention, literal, quoted, replace_names, typed_nulls
from centrum_sandbox.engine.tables import Tables, not_found

LISTING = ("table_catalog", "table_schema", "table_name", "table_type", "table_owner", "comment")


class Names:
    def __init__(self, tables: Tables, access: Access, catalog: str | None) -> None:
        self.tables = tables
        self.access = access
        self.catalog = catalog

    def table_name(self, parts: tuple[str, ...]) -> TableName | None:
        if len(parts) == 2 and self.catalog:
            return TableName(self.catalog, *parts)
        return TableName(*parts) if len(parts) == 3 else None

    def rewrite(self, sql: str, first: Callable[[Mention], str | None] = lambda _: None) -> str:
        return replace_names(sql, lambda mention: first(mention) or self._resolve(mention))

    def readable(self, name: TableName) -> Table:
        table = self.tables.existing(name)
        self.access.require("SELECT", table)
        return table

    def for_reading(self, table: Table) -> str:
        if table.view_definition is not None:
            as_owner = Names(self.tables, self.access.as_principal(table.owner), None)
            # A view keeps the columns and types that it was created with.
            kept = (f"CAST({quoted(c.name)} AS {c.type}) {quoted(c.name)}" for c in table.columns)
            query = f"SELECT {', '.join(kept)} FROM ({as_owner.rewrite(table.view_definition)}\n)"
            return self.tables.physical_view(table.name, query)
        physical = self.tables.physical(table)
        if table.sequence_type:
            shown = ", ".join(quoted(column.name) for column in table.columns)
            return self.tables.physical_view(table.name, f"SELECT {shown} FROM {physical}")
        return physical

    def for_streaming(self, table: Table) -> str:
        if table.type in ("VIEW", "MATERIALIZED_VIEW") or table.sequence_type:
            raise EngineError(
                f"[STREAMING_SOURCE_NOT_APPEND_ONLY] {table.name} is updated in place, "
                "so it cannot be read as a stream."
            )
        return self.tables.physical(table)

    def _resolve(self, mention: Mention) -> str | None:
        name = self.table_name(mention.parts)
        if name is None:
            return None
        if name[1:] == ("information_schema", "tables"):
            return self._listing(name)
        if self.tables.get(name):
            table = self.readable(name)
            return self.for_streaming(table) if mention.streamed else self.for_reading(table)
        earlier, last = mention.before
        # Anywhere else a dotted name is a struct's field, as in `extract(day FROM a.b.c)`.
        in_from = last == "JOIN" or (last == "FROM" and earlier != "DISTINCT")
        known = any(table.name.catalog == name.catalog for table in self.tables.all())
        if mention.streamed or (
            in_from and len(mention.parts) == 3 and (known or "`" in mention.text)
        ):
            raise not_found(name)
        return None

    def _listing(self, name: TableName) -> str:
        none = f"SELECT {', '.join(typed_nulls(Column(c, 'STRING') for c in LISTING))} WHERE false"
        rows = [
            "SELECT " + ", ".join(map(literal, (*it.name, it.type, it.owner, it.comment)))
            for it in self.tables.all()
            if it.name.catalog == name.catalog and self.access.can_see(it)
        ]
        return self.tables.physical_view(name, " UNION ALL ".join([none, *rows]))

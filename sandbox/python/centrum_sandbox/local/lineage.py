"""Which input columns a query's output values come from."""

import logging
import re
from collections.abc import Iterator, Mapping

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

from centrum_sandbox.engine.sql_text import Mention, name_parts, replace_names, tokens
from centrum_sandbox.local.platform import Relation, table_name

#: These say how many there are, or in which order, and not which.
COUNTS = (exp.Count, exp.CountIf, exp.ApproxDistinct, exp.Exists)
SOURCE = "__source"

logging.getLogger("sqlglot").setLevel(logging.ERROR)


def column_origins(
    relation: Relation, columns: Mapping[str, list[str]], platform: Mapping[str, Relation]
) -> dict[str, list[str]]:
    """For each stored column, its `relation.column` or `relation.column.field` origins."""
    inputs = {name: [column.lower() for column in columns[name]] for name in relation["inputs"]}
    bare = {tuple(table_name(platform[name])): name for name in inputs}
    origins: dict[str, set[str]] = {column: set() for column in columns[relation["name"]]}
    for flow in relation["flows"]:
        traced = _trace(_with_bare_names(flow, bare), inputs)
        for column, found in origins.items():
            found |= traced.get(column.lower(), traced["*"])
    return {column: sorted(found) for column, found in origins.items()}


def _with_bare_names(flow: Relation, bare: Mapping[tuple[str, ...], str]) -> str:
    sql: str = flow["sql"]
    for stream in flow["streams"]:
        name = bare[name_parts(stream["table"])] if stream["type"] == "table" else SOURCE
        sql = re.sub(rf"(?i)STREAM\s*\(\s*`?{stream['view']}`?\s*\)", name, sql)

    def rename(mention: Mention) -> str | None:
        return bare.get(mention.parts)

    return replace_names(sql, rename)


def _trace(sql: str, inputs: Mapping[str, list[str]]) -> dict[str, set[str]]:
    """`*` stands for every output that could not be traced: it may come from anything in sight."""
    words = {part for token in tokens(sql) for part in (token[0], *name_parts(token[0]))}
    anything = _columns_named(inputs, None if "*" in words else words)
    try:
        query = qualify(
            sqlglot.parse_one(sql, dialect="databricks"),
            dialect="databricks",
            schema={name: dict.fromkeys(columns, "UNKNOWN") for name, columns in inputs.items()},
            validate_qualify_columns=False,
        )
    except SqlglotError:
        return {"*": anything}
    scope = build_scope(query)
    if scope is None or query.find(exp.Pivot):
        return {"*": anything}
    tracer = _Tracer(inputs, anything)
    return {name: tracer.output(scope, name, ()) for name in _output_names(scope)} | {"*": anything}


def _output_names(scope: Scope) -> list[str]:
    query = scope.expression
    return query.named_selects if isinstance(query, exp.Query) else []


def _columns_named(inputs: Mapping[str, list[str]], names: set[str] | None) -> set[str]:
    return {
        f"{relation}.{column}"
        for relation, columns in inputs.items()
        for column in columns
        if names is None or column in names
    }


class _Tracer:
    def __init__(self, inputs: Mapping[str, list[str]], anything: set[str]) -> None:
        self._inputs = inputs
        self._anything = anything
        self._traced: dict[tuple[int, str, tuple[str, ...]], set[str]] = {}

    def output(self, scope: Scope, name: str, fields: tuple[str, ...]) -> set[str]:
        key = (id(scope), name, fields)
        if key not in self._traced:
            # Set first, as a recursive CTE comes back here.
            self._traced[key] = set()
            self._traced[key] = self._output(scope, name, fields)
        return self._traced[key]

    def _output(self, scope: Scope, name: str, fields: tuple[str, ...]) -> set[str]:
        query = scope.expression
        if isinstance(query, exp.SetOperation):
            names = query.named_selects
            found: set[str] = set()
            for side in scope.set_operation_scopes:
                own = _output_names(side)
                by_position = name in names and len(own) == len(names)
                found |= self.output(side, own[names.index(name)] if by_position else name, fields)
            return found
        if not isinstance(query, exp.Select):
            # A generator such as `explode`, whose outputs come from all its arguments.
            return self._values(scope.parent or scope, query, ())
        selected = [it for it in query.selects if it.alias_or_name == name]
        if selected:
            return self._values(scope, selected[0].unalias(), fields)
        # `inline` and `stack` name their own outputs.
        generators = (it for it in query.selects if not isinstance(it.unalias(), exp.Column))
        several = (it for it in generators if it.alias_or_name in ("", f"_col_{it.index}"))
        found = {origin for it in several for origin in self._values(scope, it, ())}
        if query.is_star:
            for _, source in scope.selected_sources.values():
                found |= self._read(source, name, fields)
        return found

    def _values(self, scope: Scope, node: exp.Expr, fields: tuple[str, ...]) -> set[str]:
        if isinstance(node, exp.Dot) and isinstance(node.expression, exp.Identifier):
            return self._values(scope, node.this, (node.name, *fields))
        if isinstance(node, exp.Column):
            return self._column(scope, node, fields)
        if isinstance(node, exp.Star | exp.TableColumn):
            return self._anything
        for inner in scope.subquery_scopes:
            if inner.expression is node:
                return {o for n in _output_names(inner) for o in self.output(inner, n, ())}
        return {origin for part in _value_parts(node) for origin in self._values(scope, part, ())}

    def _column(self, scope: Scope, column: exp.Column, fields: tuple[str, ...]) -> set[str]:
        first, *rest = (part.name for part in column.parts)
        around: Scope | None = scope
        while around:
            if rest and first in around.sources:
                if rest[0] == "*":
                    return self._anything
                return self._read(around.sources[first], rest[0], (*rest[1:], *fields))
            around = around.parent
        sources = (source for _, source in scope.selected_sources.values())
        return {origin for it in sources for origin in self._read(it, first, (*rest, *fields))}

    def _read(self, source: exp.Expr | Scope, name: str, fields: tuple[str, ...]) -> set[str]:
        if isinstance(source, Scope):
            return self.output(source, name, fields)
        if name in self._inputs.get(source.name, []):
            return {".".join([source.name, name, *fields[:1]])}
        return set()


def _value_parts(node: exp.Expr) -> Iterator[exp.Expr]:
    if isinstance(node, exp.Window | exp.Filter):
        yield node.this
    elif not isinstance(node, COUNTS):
        yield from node.iter_expressions()

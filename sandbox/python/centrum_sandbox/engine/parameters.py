"""Named parameters, bound as literals: Delta's parser leaves them unbound in DML."""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal

from centrum_sandbox.engine.sql_text import literal, tokens

TYPES = {bool: "BOOLEAN", float: "DOUBLE", datetime: "TIMESTAMP", date: "DATE"}


def bind(sql: str, parameters: Mapping[str, object]) -> str:
    colons = [token for token in tokens(sql) if token[0] == ":"]
    for colon in reversed(colons):
        name = next(tokens(sql[colon.end() :]), None)
        before = sql[colon.start() - 1]
        # `payload:field` and `value::type` are no parameters.
        is_marker = not (before.isalnum() or before in "_:`)]")
        if is_marker and name and name.start() == 0 and name[0] in parameters:
            value = _literal(parameters[name[0]])
            sql = sql[: colon.start()] + value + sql[colon.end() + name.end() :]
    return sql


def _literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return literal(value)
    if isinstance(value, Decimal):
        return f"({value:f}BD)"
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value) if value >= 0 else f"({value})"
    return f"CAST({literal(str(value))} AS {TYPES[type(value)]})"

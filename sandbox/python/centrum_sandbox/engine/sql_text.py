"""Reading and writing SQL text, without touching what is inside strings or comments."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from pyspark.sql.types import ArrayType, DataType, MapType, StructType

from centrum_sandbox.engine.contract import Column

PART = r"(?:`(?:[^`]|``)+`|[^\W\d]\w*)"
NAME = rf"{PART}(?:\.{PART})*"
STRING = r"""(?:[rR]'[^']*'|[rR]"[^"]*"|'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+")"""
COMMENT = r"--[^\n]*|/\*.*?\*/"
TOKEN = re.compile(rf"(?P<comment>{COMMENT})|{STRING}|(?P<name>{NAME})|\w+|=>|\S", re.DOTALL)
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0"}


@dataclass(frozen=True)
class Mention:
    """A dotted name in a statement."""

    text: str
    parts: tuple[str, ...]
    #: The two tokens before it, in capitals.
    before: tuple[str, str]

    @property
    def streamed(self) -> bool:
        return self.before == ("STREAM", "(") or self.before[1] == "STREAM"


def tokens(sql: str) -> Iterator[re.Match[str]]:
    return (token for token in TOKEN.finditer(sql) if not token["comment"])


def name_parts(name: str) -> tuple[str, ...]:
    return tuple(unquoted(part).lower() for part in re.findall(PART, name))


def replace_names(sql: str, replacement: Callable[[Mention], str | None]) -> str:
    pieces, copied, before = [], 0, ("", "")
    for token in tokens(sql):
        if token["name"]:
            replaced = replacement(Mention(token[0], name_parts(token[0]), before))
            if replaced is not None:
                pieces += [sql[copied : token.start()], replaced]
                copied = token.end()
        before = (before[1], token[0].upper())
    return "".join([*pieces, sql[copied:]])


def bracketed(sql: str, opening: int) -> tuple[list[str], int]:
    """The comma-separated items of the bracket at `opening`, and the position after it."""
    items, start, depth = [], opening + 1, 0
    for token in tokens(sql[opening:]):
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(token[0], 0)
        if depth == 0 or (depth == 1 and token[0] == ","):
            items.append(sql[start : opening + token.start()].strip())
            start = opening + token.end()
        if depth == 0:
            break
    return items, start


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def unquoted(part: str) -> str:
    return part[1:-1].replace("``", "`") if part.startswith("`") else part


def literal(text: str) -> str:
    # Spark would substitute `${name}` even inside a string.
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'"


def literal_value(text: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else ESCAPES.get(escape[2], escape[2])

    return re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", unescaped, text[1:-1], flags=re.DOTALL)


def type_text(data_type: DataType) -> str:
    if isinstance(data_type, ArrayType):
        return f"ARRAY<{type_text(data_type.elementType)}>"
    if isinstance(data_type, MapType):
        return f"MAP<{type_text(data_type.keyType)}, {type_text(data_type.valueType)}>"
    if isinstance(data_type, StructType):
        fields = (f"{_field_name(it.name)}: {type_text(it.dataType)}" for it in data_type)
        return f"STRUCT<{', '.join(fields)}>"
    return data_type.simpleString().upper()


def _field_name(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else quoted(name)


def columns_of(schema: StructType) -> list[Column]:
    return [Column(field.name, type_text(field.dataType)) for field in schema]


def column_list(columns: Iterable[Column]) -> str:
    return ", ".join(
        f"{quoted(column.name)} {column.type}{'' if column.nullable else ' NOT NULL'}"
        for column in columns
    )


def typed_nulls(columns: Iterable[Column]) -> list[str]:
    return [f"CAST(NULL AS {column.type}) AS {quoted(column.name)}" for column in columns]

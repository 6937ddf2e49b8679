"""`gunzip(bytes, max_bytes)`: the UTF-8 text inside a gzip file, or why there is none."""

import gzip
import io
import zlib
from typing import Any

from pyspark.sql import SparkSession
from pyspark.sql.functions import udf


def gunzip(compressed: bytes | None, max_bytes: int) -> tuple[str | None, str | None]:
    if compressed is None:
        return None, None
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(compressed)) as file:
            expanded = file.read(max_bytes + 1)
    except EOFError:
        return None, "The sample's gzip data is cut short."
    except (OSError, zlib.error):
        return None, "The sample is not valid gzip data."
    if len(expanded) > max_bytes:
        return None, f"The sample expands to more than {max_bytes} bytes."
    try:
        return expanded.decode("utf-8-sig"), None
    except UnicodeDecodeError:
        return None, "The sample is not UTF-8."


def build(spark: SparkSession, dbutils: Any) -> Any:
    # Arrow would hold thousands of expanded samples in memory at once. And were the function
    # deterministic, Spark would call it again for each expectation that depends on it.
    return udf(gunzip, "text STRING, error STRING", useArrow=False).asNondeterministic()

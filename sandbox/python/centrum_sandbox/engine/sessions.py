from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pyspark.sql import SparkSession


def open_session(url: str, settings: Mapping[str, str]) -> SparkSession:
    spark = SparkSession.builder.remote(url).create()
    for key, value in settings.items():
        spark.conf.set(key, value)
    return spark


@contextmanager
def fresh_session(url: str, settings: Mapping[str, str]) -> Iterator[SparkSession]:
    spark = open_session(url, settings)
    try:
        yield spark
    finally:
        spark.stop()

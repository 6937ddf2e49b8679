"""`execute_macro(...)`: a macro's output as JSON text, or its error. No `macro_id`, no call."""

from typing import Any

import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql.pandas.functions import pandas_udf

from centrum_runtime.backend import Backend, Credentials
from centrum_runtime.macros import Result, run_macros

ITEM_FIELDS = ("id", "macro_id", "data", "workbook_version_id", "context")


def build(spark: SparkSession, dbutils: Any) -> Any:
    credentials = Credentials.read(spark, dbutils)

    def execute_macro(
        measurement_id: pd.Series,
        macro_id: pd.Series,
        data: pd.Series,
        workbook_version_id: pd.Series,
        context: pd.Series,
        batch_size: pd.Series,
        concurrency: pd.Series,
        timeout_seconds: pd.Series,
        retries: pd.Series,
    ) -> pd.DataFrame:
        rows = zip(measurement_id, macro_id, data, workbook_version_id, context, strict=True)
        items = [
            {name: value for name, value in zip(ITEM_FIELDS, row, strict=True) if pd.notna(value)}
            for row in rows
        ]
        results = iter(
            run_macros(
                Backend(credentials, float(timeout_seconds.iloc[0]), int(retries.iloc[0])),
                [item for item in items if "macro_id" in item],
                int(batch_size.iloc[0]),
                int(concurrency.iloc[0]),
            )
        )
        return pd.DataFrame([next(results) if "macro_id" in item else Result() for item in items])

    function = pandas_udf(execute_macro, "output STRING, error STRING")  # type: ignore[call-overload]
    # Or Spark would be free to call it twice for a row.
    return function.asNondeterministic()

"""What a header does to the rows of a flow's SELECT: expectations, quarantine and resends."""

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from centrum_runtime.declarations import Declaration, Distinct, Flow

KEPT = "__kept"


def conditions(relation: Declaration, *actions: str) -> dict[str, str]:
    """How Databricks counts a NULL condition is not documented, so it is made false."""
    return {
        expectation["name"]: f"coalesce({expectation['that']}\n, false)"
        for expectation in relation["expectations"]
        if expectation["otherwise"] in actions
    }


def flow_rows(spark: SparkSession, relation: Declaration, flow: Flow) -> DataFrame:
    rows = spark.sql(flow["sql"])
    if relation["quarantine"]:
        return _quarantined(rows, conditions(relation, "quarantine"))
    if relation["distinct"]:
        return _distinct(rows, relation["distinct"], conditions(relation, "drop", "quarantine"))
    return rows


def _quarantined(rows: DataFrame, required: dict[str, str]) -> DataFrame:
    reasons = [F.when(~F.expr(condition), F.lit(name)) for name, condition in required.items()]
    return rows.select(
        "*",
        F.array_compact(F.array(*reasons)).alias("quarantine_reasons"),
        F.current_timestamp().alias("quarantined_at"),
    ).where("size(quarantine_reasons) > 0")


def _distinct(rows: DataFrame, distinct: Distinct, required: dict[str, str]) -> DataFrame:
    # Expectations run after this, so a row that they will drop must not stand in for a good one.
    rows = rows.withColumn(KEPT, F.expr(" AND ".join(["true", *required.values()])))
    keys = [*distinct["columns"], KEPT]
    window = distinct["within"]
    if window is None:
        return rows.dropDuplicates(keys).drop(KEPT)
    marked = rows.withWatermark(window["column"], f"{window['days']} days")
    return marked.dropDuplicatesWithinWatermark(keys).drop(KEPT)

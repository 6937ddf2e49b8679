"""`registered_device(client_id, timeout_seconds, retries)`: a device's registry entry."""

from typing import Any

from pyspark.sql import SparkSession

from centrum_runtime.backend import Credentials
from centrum_runtime.lookups import Lookup

REGISTRY = Lookup(
    path="/api/v1/iot/devices/registry",
    request_key="thingNames",
    answer_key="devices",
    key_field="thingName",
    fields=("id", "serialNumber", "deviceType", "status", "createdBy"),
)


def build(spark: SparkSession, dbutils: Any) -> Any:
    return REGISTRY.as_function(Credentials.read(spark, dbutils))

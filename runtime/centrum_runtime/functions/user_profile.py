"""`user_profile(user_id, timeout_seconds, retries)`: a user's name and avatar."""

from typing import Any

from pyspark.sql import SparkSession

from centrum_runtime.backend import Credentials
from centrum_runtime.lookups import Lookup

PROFILES = Lookup(
    path="/api/v1/users/metadata",
    request_key="userIds",
    answer_key="users",
    key_field="userId",
    fields=("firstName", "lastName", "avatarUrl"),
)


def build(spark: SparkSession, dbutils: Any) -> Any:
    return PROFILES.as_function(Credentials.read(spark, dbutils))

import pytest
from engine_harness import Bench


@pytest.fixture
def bench(spark_url, tmp_path):
    return Bench(spark_url, tmp_path)

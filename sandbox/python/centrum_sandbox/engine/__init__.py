"""What Databricks' compute does, on open-source Spark and Delta Lake."""

from centrum_sandbox.engine.engine import Engine

__all__ = ["Engine"]

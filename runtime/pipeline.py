"""The entry file of every pipeline. Its `centrum.pipeline` setting says which one this is."""

from centrum_runtime.loader import define_pipeline

# Databricks supplies both names.
define_pipeline(globals()["spark"], globals()["dbutils"])

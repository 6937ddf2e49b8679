"""What runs inside a pipeline. The same files run on Databricks and in the sandbox."""

"""A strict stand-in for a Databricks workspace: its REST API, privileges, jobs and pipelines."""

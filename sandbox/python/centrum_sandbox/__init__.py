"""Local stand-ins for Databricks, AWS and the backend."""

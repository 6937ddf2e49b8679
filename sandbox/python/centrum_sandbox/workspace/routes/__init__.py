"""The REST API's routes, by service."""

"""Runs a checkout's SQL with no deploy, to work out its columns or test its rows."""

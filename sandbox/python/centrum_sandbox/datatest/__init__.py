"""Data tests: given rows in, expected rows out, through the real loader and engine."""

from centrum_sandbox.datatest.services import Services
from centrum_sandbox.datatest.trial import Trial

__all__ = ["Services", "Trial"]

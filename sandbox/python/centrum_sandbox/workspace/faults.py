"""Trouble that a real workspace gives now and then, on request. A restart ends it."""

import threading
from collections import Counter
from dataclasses import asdict, dataclass

from .shapes import Json, checked


@dataclass
class Plan:
    #: So many attempts to assume an IAM role are refused, as while IAM spreads a new one.
    role_refusals: int = 0
    #: So many checks that rest on a Unity Catalog grant fail, as if it had not arrived yet.
    late_grants: int = 0
    #: Every nth call below /api/ is answered with 429 and 503 in turn, and has no effect.
    busy_every: int = 0
    #: So many run-now calls start their run and are then answered with 503.
    lost_run_answers: int = 0
    #: Each warehouse is stopped until its next statement, which waits this long.
    cold_warehouse_seconds: float = 0
    #: New schemas and tables gain properties that nobody asked for.
    added_properties: bool = False
    #: Each update waits this long for its compute.
    update_delay_seconds: float = 0


class Faults:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.set({})

    def set(self, plan: Json) -> None:
        """Replaces the whole plan, so `{}` ends all faults."""
        self.plan = Plan(**checked(Plan, plan))
        self.hits: Counter[str] = Counter()
        self.warm_at: dict[str, float] = {}
        self._calls = 0

    def strikes(self, fault: str) -> bool:
        """Uses up one of a counted fault."""
        with self._lock:
            if self.hits[fault] >= getattr(self.plan, fault):
                return False
            self.hits[fault] += 1
            return True

    def busy_status(self) -> int | None:
        with self._lock:
            self._calls += 1
            if not self.plan.busy_every or self._calls % self.plan.busy_every:
                return None
            self.hits["busy_every"] += 1
            return 429 if self.hits["busy_every"] % 2 else 503

    def added_properties(self) -> dict[str, str]:
        if not self.plan.added_properties:
            return {}
        self.hits["added_properties"] += 1
        return {"unity.catalog.managed.delta.defaults.enableDeletionVectors": "true"}

    def report(self) -> Json:
        """`hits` lets a test show that its fault really struck."""
        return {"plan": asdict(self.plan), "hits": dict(self.hits)}

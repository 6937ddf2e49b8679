"""SQL functions that ask the backend what it knows of each key in a column."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pyspark.sql.pandas.functions import pandas_udf

from centrum_runtime.backend import Backend, Credentials, Rejected, storable_text

KEYS_PER_REQUEST = 500


@dataclass(frozen=True)
class Lookup:
    path: str
    request_key: str
    answer_key: str
    #: The field of an answer's entry that repeats the key.
    key_field: str
    fields: tuple[str, ...]

    def fetch(self, backend: Backend, keys: Iterable[str]) -> dict[str, dict[str, Any]]:
        """The entries of the keys that the backend knows."""
        distinct = sorted(set(keys))
        return {
            str(entry.get(self.key_field)): entry
            for start in range(0, len(distinct), KEYS_PER_REQUEST)
            for entry in self._request(backend, distinct[start : start + KEYS_PER_REQUEST])
        }

    def _request(self, backend: Backend, keys: list[str]) -> list[dict[str, Any]]:
        try:
            return backend.post(self.path, {self.request_key: keys}, self.answer_key)
        except Rejected:
            # One malformed key rejects them all. Halving finds it, and it counts as unknown.
            if len(keys) == 1:
                return []
            half = len(keys) // 2
            return self._request(backend, keys[:half]) + self._request(backend, keys[half:])

    def as_function(self, credentials: Credentials) -> Any:
        """`f(key, timeout_seconds, retries)`, whose fields are null for a null or unknown key."""

        def look_up(keys: pd.Series, timeout: pd.Series, retries: pd.Series) -> pd.DataFrame:
            backend = Backend(credentials, float(timeout.iloc[0]), int(retries.iloc[0]))
            known = self.fetch(backend, keys.dropna())
            rows = [[storable_text(known.get(k, {}).get(f)) for f in self.fields] for k in keys]
            return pd.DataFrame(rows, columns=self.fields)

        columns = ", ".join(f"{name} STRING" for name in self.fields)
        return pandas_udf(look_up, columns).asNondeterministic()  # type: ignore[call-overload]

"""Runs macros on the backend, in batches, a few requests at a time."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any, NamedTuple

from centrum_runtime.backend import Backend, Rejected, canonical_json, storable_text

PATH = "/api/v1/macros/execute-batch"
MAX_ITEMS = 5000
BATCH_BYTES = 4 * 1024 * 1024
#: The backend takes 10 MB. It may close the connection on more, which would look like an outage.
MAX_ITEM_BYTES = 9_999_000

Item = dict[str, str]


class Result(NamedTuple):
    #: JSON text.
    output: str | None = None
    error: str | None = None


def run_macros(
    backend: Backend, items: Sequence[Item], batch_size: int, concurrency: int
) -> list[Result]:
    """One result an item, in order. It raises `BackendError` rather than return some of them."""
    sizes = [len(canonical_json(item)) for item in items]
    results = {
        place: Result(error=f"The item has {size} bytes; the backend takes {MAX_ITEM_BYTES}.")
        for place, size in enumerate(sizes)
        if size > MAX_ITEM_BYTES
    }
    by_macro = defaultdict(list)
    for place, item in enumerate(items):
        if place not in results:
            by_macro[item["macro_id"], item.get("workbook_version_id")].append(place)
    batches = [
        batch
        for places in by_macro.values()
        for batch in _batches(places, sizes, min(batch_size, MAX_ITEMS))
    ]
    failed = Event()

    def run(batch: list[int]) -> dict[int, Result]:
        # The flow will send everything again, so more calls would be wasted.
        if failed.is_set():
            return {}
        try:
            return dict(zip(batch, _execute(backend, [items[p] for p in batch]), strict=True))
        except Exception:
            failed.set()
            raise

    with ThreadPoolExecutor(concurrency) as pool:
        for answered in pool.map(run, batches):
            results.update(answered)
    return [results[place] for place in range(len(items))]


def _batches(places: list[int], sizes: list[int], batch_size: int) -> Iterator[list[int]]:
    batch: list[int] = []
    batch_bytes = 0
    for place in places:
        if batch and (len(batch) >= batch_size or batch_bytes + sizes[place] > BATCH_BYTES):
            yield batch
            batch, batch_bytes = [], 0
        batch.append(place)
        batch_bytes += sizes[place] + len(",")
    yield batch


def _execute(backend: Backend, items: list[Item]) -> list[Result]:
    # A macro that never ends must time out at the backend, as its own failure, before we do.
    script_seconds = min(max(int(backend.timeout_seconds) // 2, 1), 60)
    try:
        answers = backend.post(PATH, {"items": items, "timeout": script_seconds}, "results")
        if [answer.get("id") for answer in answers] != [item["id"] for item in items]:
            raise Rejected("Its answer holds no result for it.")
        return [_result(answer) for answer in answers]
    except Rejected as rejection:
        if len(items) == 1:
            return [Result(error=f"The backend did not run this item. {rejection}")]
    # One malformed item rejects them all. Halving finds it.
    half = len(items) // 2
    return _execute(backend, items[:half]) + _execute(backend, items[half:])


def _result(answer: dict[str, Any]) -> Result:
    if answer.get("success") is not True:
        return Result(error=storable_text(answer.get("error")) or "The macro failed.")
    output = answer.get("output")
    return Result(output=None if output is None else json.dumps(output))

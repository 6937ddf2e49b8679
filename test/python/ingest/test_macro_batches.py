import json

import pytest

from centrum_runtime.backend import Backend, BackendError
from centrum_runtime.macros import Result, run_macros

ECHO = "eeeeeeee-eeee-4eee-8eee-eeeeeeeeeeee"


def item(n, **fields):
    return {"id": str(n), "macro_id": ECHO, "data": json.dumps({"n": n}), **fields}


def echoed(results):
    return [result.output and json.loads(result.output)["n"] for result in results]


def test_results_keep_their_order_and_concurrency_its_limit(stand_in):
    stand_in.control(delay_ms=300)
    results = run_macros(stand_in.client(), [item(n) for n in range(95)], 10, 4)
    assert echoed(results) == list(range(95))
    assert sorted(call["entries"] for call in stand_in.calls()) == [5] + [10] * 9
    assert stand_in.peak_concurrency() == 4


def test_a_request_holds_one_macro_and_workbook_version(stand_in):
    version = {"workbook_version_id": "77777777-7777-4777-8777-777777777777"}
    items = [item(0), item(1, **version), item(2, macro_id=ECHO.upper()), item(3), item(0)]
    assert echoed(run_macros(stand_in.client(), items, 25, 1)) == [0, 1, 2, 3, 0]
    assert [call["entries"] for call in stand_in.calls()] == [3, 1, 1]


def test_non_ascii_text_and_a_whole_float_are_signed_as_the_backend_expects(stand_in):
    data = '{"leaf": "葉 🌱", "half": "\\ud800", "gain": 1.0}'
    [result] = run_macros(stand_in.client(), [item(0, data=data)], 25, 1)
    assert json.loads(result.output) == {"leaf": "葉 🌱", "half": "\ud800", "gain": 1}


def test_a_malformed_item_costs_only_itself(stand_in):
    items = [item(n) for n in range(8)]
    items[5]["context"] = "[]"
    results = run_macros(stand_in.client(), items, 25, 1)
    assert echoed(results) == [0, 1, 2, 3, 4, None, 6, 7]
    assert "HTTP 400" in results[5].error
    assert "context" in results[5].error


def test_an_output_too_deep_to_read_costs_only_itself(stand_in):
    class Unreadable(Backend):
        def _send(self, path, payload):
            response, content = super()._send(path, payload)
            return response, content.replace(b'{"n":1}', b"[" * 100_000 + b"]" * 100_000)

    backend = Unreadable(stand_in.client().credentials, 30, 0)
    results = run_macros(backend, [item(0), item(1), item(2)], 25, 1)
    assert echoed(results) == [0, None, 2]
    assert "nests too deeply" in results[1].error


def test_large_items_are_spread_over_requests_and_one_past_the_limit_is_not_sent(stand_in):
    def padded(n, megabytes):
        return item(n, data=json.dumps({"n": n}).ljust(megabytes * 1_000_000))

    items = [padded(0, 2), padded(1, 2), padded(2, 2), padded(3, 10), padded(4, 9)]
    results = run_macros(stand_in.client(), items, 25, 1)
    assert echoed(results) == [0, 1, 2, None, 4]
    assert "the backend takes 9999000" in results[3].error
    assert [call["entries"] for call in stand_in.calls()] == [2, 1, 1]


def test_a_macros_own_failure_is_a_result(stand_in):
    assert run_macros(stand_in.client(), [item(0, data='{"sample": []}')], 25, 1) == [
        Result(error="The sample is empty")
    ]


@pytest.mark.parametrize("fault", ["down", "failing", "rate_limiting", "refusing", "unsuccessful"])
def test_an_outage_is_no_result_and_stops_the_batches_that_wait(stand_in, waits, fault):
    stand_in.control(fault=fault, after=2)
    with pytest.raises(BackendError):
        run_macros(stand_in.client(retries=1), [item(n) for n in range(100)], 1, 2)
    assert len(stand_in.calls()) <= 2 + 2 * 2

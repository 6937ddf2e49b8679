import pytest

from centrum_runtime import backend as client
from centrum_runtime.backend import BackendError, Rejected
from centrum_runtime.functions.registered_device import REGISTRY
from centrum_runtime.functions.user_profile import PROFILES

TEAM_A = "aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa"


def serial_numbers(backend, *names):
    known = REGISTRY.fetch(backend, names or ["multispeq_01"])
    return [entry["serialNumber"] for entry in known.values()]


def test_the_signature_holds_for_any_text(stand_in):
    awkward = ["é葉🌱", "".join(map(chr, range(256))), "\u2028\u2029\ufeff", '1.0 "\\/']
    assert serial_numbers(stand_in.client(), "multispeq_01", *awkward) == ["MSQ-0001"]
    assert stand_in.statuses() == [200]


def test_the_stand_in_refuses_a_float_that_javascript_writes_differently(stand_in):
    with pytest.raises(BackendError, match="401"):
        stand_in.client().post("/api/v1/macros/execute-batch", {"timeout": 1.0}, "results")


@pytest.mark.parametrize("wrong", ["webhook_secret", "webhook_api_key_id"])
def test_wrong_credentials_fail_at_once_and_are_not_shown(stand_in, waits, wrong):
    with pytest.raises(BackendError, match=r"401.*secret scope scope") as failure:
        serial_numbers(stand_in.client(retries=5, **{wrong: "not-the-one"}))
    assert waits == []
    assert "not-the-one" not in str(failure.value)


def test_the_stand_in_refuses_an_old_timestamp(stand_in, monkeypatch):
    monkeypatch.setattr(client, "time", lambda: 1_700_000_000)
    with pytest.raises(BackendError, match="300 s"):
        serial_numbers(stand_in.client())


def test_secrets_may_end_in_a_line_break_and_the_address_in_a_slash(stand_in, services):
    saved = {key: f"{value}\r\n" for key, value in services.secrets().items()}
    saved["webhook_base_url"] = services.secrets()["webhook_base_url"] + "/\n"
    assert serial_numbers(stand_in.client(**saved)) == ["MSQ-0001"]


def test_a_missing_secret_is_named_only_when_there_is_something_to_send(stand_in):
    backend = stand_in.client(webhook_secret="")
    assert REGISTRY.fetch(backend, []) == {}
    with pytest.raises(BackendError, match=r"The secret scope scope has no webhook_secret\."):
        serial_numbers(backend)


def test_an_address_with_no_scheme_is_refused(stand_in):
    with pytest.raises(BackendError, match="starts with https://"):
        serial_numbers(stand_in.client(webhook_base_url="backend"))


@pytest.mark.parametrize("fault", ["down", "failing", "rate_limiting", "unsuccessful"])
def test_a_short_outage_is_waited_out(stand_in, waits, fault):
    stand_in.control(fault=fault, times=2)
    assert serial_numbers(stand_in.client(retries=2)) == ["MSQ-0001"]
    assert waits == [1, 2]


def test_retries_are_bounded(stand_in, waits):
    stand_in.control(fault="failing")
    with pytest.raises(BackendError, match="attempt 9 of 9: HTTP 503"):
        serial_numbers(stand_in.client(retries=8))
    assert waits == [1, 2, 4, 8, 16, 32, 60, 60]


def test_a_slow_answer_is_an_outage(stand_in):
    stand_in.control(delay_ms=2000)
    with pytest.raises(BackendError, match="TimeoutError"):
        serial_numbers(stand_in.client(timeout_seconds=0.1))


def test_lookups_ask_for_each_key_once_and_500_at_a_time(stand_in):
    crowd = [f"00000000-0000-4000-8000-{n:012d}" for n in range(999)]
    with pytest.raises(Rejected):
        stand_in.client().post(PROFILES.path, {"userIds": crowd[:501]}, "users")
    stand_in.control()
    assert list(PROFILES.fetch(stand_in.client(), [*crowd, TEAM_A, *crowd])) == [TEAM_A]
    assert stand_in.statuses() == [200, 200]


def test_a_malformed_key_costs_only_itself(stand_in):
    assert list(PROFILES.fetch(stand_in.client(), ["guest", TEAM_A, "0"])) == [TEAM_A]


def test_an_outage_in_a_later_chunk_gives_no_partial_result(stand_in):
    stand_in.control(fault="down", after=1)
    with pytest.raises(BackendError):
        serial_numbers(stand_in.client(), "ambyte_07", *(f"client-{n}" for n in range(600)))

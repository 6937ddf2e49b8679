import gzip
import random

import pytest

from centrum_runtime.functions.gunzip import gunzip

WHOLE = gzip.compress('{"leaf": "葉"}'.encode(), mtime=0)


@pytest.mark.parametrize(
    ("compressed", "text"),
    [
        (None, None),
        (WHOLE, '{"leaf": "葉"}'),
        (gzip.compress(b"\xef\xbb\xbf[1]"), "[1]"),
        (gzip.compress(b"[1,") + gzip.compress(b"2]"), "[1,2]"),
        (gzip.compress(b"0" * 100), "0" * 100),
    ],
)
def test_gives_the_text(compressed, text):
    assert gunzip(compressed, 100) == (text, None)


@pytest.mark.parametrize(
    ("compressed", "cause"),
    [
        (b"hello", "not valid gzip"),
        (WHOLE[:-3], "cut short"),
        (WHOLE[:-8] + bytes(8), "not valid gzip"),
        (gzip.compress(b"\xe9"), "not UTF-8"),
        (gzip.compress(b"0" * 101), "more than 100 bytes"),
    ],
)
def test_says_why_there_is_no_text(compressed, cause):
    text, error = gunzip(compressed, 100)
    assert text is None
    assert cause in error


def test_stops_at_the_limit_without_reading_on():
    cut_far_past_the_limit = gzip.compress(bytes(10_000_000))[:-100]
    assert gunzip(cut_far_past_the_limit, 100)[1] == "The sample expands to more than 100 bytes."


def test_damage_gives_the_same_text_or_a_cause():
    rng = random.Random(1)
    for _ in range(1000):
        damaged = bytearray(WHOLE)
        damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        text, error = gunzip(bytes(damaged), 100)
        assert (text, error) == ('{"leaf": "葉"}', None) or (text is None and error)

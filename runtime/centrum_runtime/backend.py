"""Signed calls to the backend, with bounded retries."""

import hashlib
import hmac
import http.client
import json
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from time import sleep, time
from typing import Any
from urllib.parse import urlsplit

from pyspark.sql import SparkSession

SECRET_KEYS = ("webhook_base_url", "webhook_api_key_id", "webhook_secret")
LONGEST_WAIT_SECONDS = 60


class BackendError(Exception):
    """The backend cannot be used just now. It fails the flow, which resumes in a later update."""


class Rejected(Exception):
    """Something in this request is at fault, so that sending it again would not help."""


class _Unavailable(Exception):
    def __init__(self, cause: str, retry_after_seconds: int = 0) -> None:
        super().__init__(cause)
        self.retry_after_seconds = retry_after_seconds


def canonical_json(body: Mapping[str, Any]) -> bytes:
    """The text that the backend gets by parsing `body` and writing it again in JavaScript.

    That holds for text, integers and lists. Other values, such as 1.0, travel inside JSON text.
    """
    return json.dumps(body, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


@dataclass(frozen=True)
class Credentials:
    """What the secret scope holds. A key may be missing until there is something to send."""

    scope: str
    secrets: Mapping[str, str] = field(repr=False)

    @classmethod
    def read(cls, spark: SparkSession, dbutils: Any) -> "Credentials":
        scope = str(spark.conf.get("centrum.secret_scope"))
        stored = {secret.key for secret in dbutils.secrets.list(scope)}
        return cls(scope, {k: dbutils.secrets.get(scope, k) for k in SECRET_KEYS if k in stored})

    def require(self) -> list[str]:
        # A value stored from a file often ends in a line break.
        values = {key: self.secrets.get(key, "").strip() for key in SECRET_KEYS}
        if missing := [key for key, value in values.items() if not value]:
            raise BackendError(
                f"The secret scope {self.scope} has no {', '.join(missing)}. "
                f"Store each with `databricks secrets put-secret {self.scope} <key>`."
            )
        return list(values.values())


@dataclass(frozen=True)
class Backend:
    credentials: Credentials
    timeout_seconds: float
    retries: int

    def post(self, path: str, body: Mapping[str, Any], answer_key: str) -> list[dict[str, Any]]:
        """The list under `answer_key` in the backend's successful answer."""
        payload = canonical_json(body)
        attempt = 0
        while True:
            try:
                return self._attempt(path, payload, answer_key)
            except _Unavailable as failure:
                if attempt >= self.retries:
                    raise BackendError(
                        f"POST {path} failed, on attempt {attempt + 1} of {attempt + 1}: {failure}"
                    ) from None
                sleep(min(max(2**attempt, failure.retry_after_seconds), LONGEST_WAIT_SECONDS))
                attempt += 1

    def _attempt(self, path: str, payload: bytes, answer_key: str) -> list[dict[str, Any]]:
        try:
            response, content = self._send(path, payload)
        except (OSError, http.client.HTTPException) as error:
            raise _Unavailable(f"no response ({type(error).__name__}: {error})") from None
        summary = f"HTTP {response.status} {content[:300].decode(errors='replace')}"
        if response.status in (400, 413):
            raise Rejected(summary)
        if response.status in (408, 429) or response.status >= 500:
            retry_after = response.getheader("retry-after", "")
            raise _Unavailable(summary, int(retry_after) if retry_after.isdecimal() else 0)
        if response.status not in (200, 201):
            raise BackendError(
                f"POST {path} was refused: {summary}. "
                f"Check {', '.join(SECRET_KEYS)} in the secret scope {self.credentials.scope}."
            )
        try:
            answer = json.loads(content)
        except RecursionError:
            raise Rejected("The answer nests too deeply.") from None
        except ValueError:
            raise _Unavailable(summary) from None
        match answer:
            case {"success": True} if isinstance(answer.get(answer_key), list):
                return [entry for entry in answer[answer_key] if isinstance(entry, dict)]
            case _:
                raise _Unavailable(summary)

    def _send(self, path: str, payload: bytes) -> tuple[http.client.HTTPResponse, bytes]:
        base_url, key_id, secret = self.credentials.require()
        url = urlsplit(base_url)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise BackendError(
                f"webhook_base_url in the secret scope {self.credentials.scope} "
                "is not an address that starts with https:// or http://."
            )
        timestamp = str(int(time()))
        signature = hmac.new(secret.encode(), f"{timestamp}:".encode() + payload, hashlib.sha256)
        headers = {
            "content-type": "application/json",
            "x-api-key-id": key_id,
            "x-databricks-timestamp": timestamp,
            "x-databricks-signature": signature.hexdigest(),
        }
        # Not urllib, which would follow a redirect and take the signature along.
        connect = (
            http.client.HTTPConnection if url.scheme == "http" else http.client.HTTPSConnection
        )
        with closing(connect(url.netloc, timeout=self.timeout_seconds)) as connection:
            connection.request("POST", url.path.rstrip("/") + path, payload, headers)
            response = connection.getresponse()
            return response, response.read()


def storable_text(value: object) -> str | None:
    """A value of an answer as text that Arrow takes, which half a surrogate pair is not."""
    return None if value is None else str(value).encode(errors="replace").decode()

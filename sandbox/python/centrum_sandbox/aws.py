"""Runs moto's server, and saves its state to disk so that the state outlives a restart."""

import argparse
import json
import logging
import pickle
import signal
import threading
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment
from xml.etree import ElementTree

import cloudpickle  # type: ignore[import-untyped]
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from moto.backends import get_backend
from moto.core.base_backend import BackendDict
from moto.iam.access_control import IAMPolicy, PermissionResult
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.s3.models import FakeBucket, s3_backends
from moto.s3.responses import S3Response
from moto.s3.utils import _VersionedKeyStore
from werkzeug.serving import WSGIRequestHandler, make_server

SAVE_EVERY_SECONDS = 1.0
READING_ACTIONS = ("Get", "List", "Describe")
LOCKS = {type(threading.Lock()): threading.Lock, type(threading.RLock()): threading.RLock}


def load_private_key(encoded: bytes) -> object:
    """Wraps the library's loader, which is native code that pickle cannot refer to."""
    return serialization.load_der_private_key(encoded, None)


class StatePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also pickles moto's locks and private keys, and the modules that cryptography wraps."""

    def reducer_override(self, value: Any) -> Any:
        if type(value) in LOCKS:
            return LOCKS[type(value)], ()
        # Pickle would call `items`, which returns only the newest version of each key.
        if isinstance(value, _VersionedKeyStore):
            return _VersionedKeyStore, (dict(value.lists()),)
        if isinstance(value, ModuleType):
            return import_module, (value.__name__,)
        if isinstance(value, rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey):
            encoded = value.private_bytes(
                serialization.Encoding.DER,
                serialization.PrivateFormat.PKCS8,
                serialization.NoEncryption(),
            )
            return load_private_key, (encoded,)
        return super().reducer_override(value)


def bucket_permission(bucket: FakeBucket, action: str, resource: str) -> PermissionResult:
    """Leaves out conditional statements: moto would deny everything under "deny unless TLS"."""
    written = json.loads(bucket.policy or "{}").get("Statement", [])
    statements = written if isinstance(written, list) else [written]
    policy = {"Statement": [each for each in statements if "Condition" not in each]}
    return IAMPolicy(json.dumps(policy)).is_action_permitted(action, resource)


def with_bucket_tags(put_bucket: Callable[..., Any]) -> Callable[..., Any]:
    """The provider sends a bucket's tags with CreateBucket, where moto drops them."""

    def put(self: S3Response, *arguments: Any) -> Any:
        body = self.body if isinstance(self.body, bytes) else (self.body or "").encode()
        answer = put_bucket(self, *arguments)
        if b"<CreateBucketConfiguration" in body:
            tags = {
                tag.findtext("{*}Key", ""): tag.findtext("{*}Value", "")
                for tag in ElementTree.fromstring(body).findall("{*}Tags/{*}Tag")
            }
            self.backend.put_bucket_tagging(self.bucket_name, tags)
        return answer

    return put


class SavedMoto:
    """This WSGI application serves one request at a time, so no save sees half a request."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.moto = DomainDispatcherApplication(create_backend_app)
        self.lock = threading.Lock()
        self.changed = False
        if file.exists():
            self.restore()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        action = environ.get("HTTP_X_AMZ_TARGET", "").rpartition(".")[2]
        reads = environ["REQUEST_METHOD"] in ("GET", "HEAD") or action.startswith(READING_ACTIONS)
        with self.lock:
            self.changed |= not reads
            response: Iterable[bytes] = self.moto(environ, start_response)
            return response

    def save(self) -> None:
        with self.lock:
            if not self.changed:
                return
            services: list[BackendDict[Any]] = BackendDict._instances  # type: ignore[misc]
            backends = [
                (service.service_name, *entry)
                for service in services
                for entry in service.iter_backends()
            ]
            draft = self.file.with_suffix(".draft")
            with draft.open("wb") as output:
                StatePickler(output).dump((backends, s3_backends.bucket_accounts))
            draft.replace(self.file)
            self.changed = False

    def restore(self) -> None:
        backends, bucket_accounts = pickle.loads(self.file.read_bytes())
        s3_backends.bucket_accounts.update(bucket_accounts)
        for service, account, region, backend in backends:
            get_backend(service)[account][region] = backend


class SingleWriteHandler(WSGIRequestHandler):
    """Sends an answer's headers and body together.

    On a busy machine, the AWS provider's SDK can close its connection between the two. It then
    repeats a request that has succeeded, and a second CreateRole fails with EntityAlreadyExists.
    """

    wbufsize = -1

    def handle_expect_100(self) -> bool:
        goes_on = super().handle_expect_100()
        self.wfile.flush()
        return goes_on


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--folder", type=Path, required=True)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)

    FakeBucket.get_permission = bucket_permission  # type: ignore[assignment]
    S3Response._bucket_response_put = with_bucket_tags(S3Response._bucket_response_put)  # type: ignore[method-assign]
    moto = SavedMoto(arguments.folder / "moto.pickle")
    stopping = threading.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: stopping.set())
    server = make_server(
        "127.0.0.1", arguments.port, moto, threaded=True, request_handler=SingleWriteHandler
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    while not stopping.wait(SAVE_EVERY_SECONDS):
        moto.save()
    server.shutdown()
    moto.save()


if __name__ == "__main__":
    main()

import json
import subprocess

import pytest

from centrum_runtime import backend as client
from centrum_runtime.backend import Backend, Credentials
from centrum_sandbox.local.platform import PACKAGE_ROOT, LocalPlatform

PRINT_PLATFORM_WITH_VARS = """
const platform = require("./src/project").loadPlatform(".", "local");
Object.assign(platform.environment.config.vars, JSON.parse(process.argv[1]));
console.log(JSON.stringify(require("./src/graph/render").localPlatformOf(platform)));
"""


class StandIn:
    def __init__(self, services):
        self._services = services

    def control(self, **faults):
        self._services.call_backend("/control", faults)

    def calls(self):
        return self._services.call_backend("/calls")["calls"]

    def statuses(self):
        return [call["status"] for call in self.calls()]

    def peak_concurrency(self):
        return self._services.call_backend("/calls")["peak_concurrency"]

    def client(self, timeout_seconds=30, retries=0, **secrets):
        credentials = Credentials("scope", {**self._services.secrets(), **secrets})
        return Backend(credentials, timeout_seconds, retries)


@pytest.fixture
def stand_in(services):
    backend = StandIn(services)
    backend.control()
    yield backend
    backend.control()


@pytest.fixture
def waits(monkeypatch):
    """The client's waits between attempts, which take no time."""
    waited = []
    monkeypatch.setattr(client, "sleep", waited.append)
    return waited


@pytest.fixture
def platform_with(tmp_path):
    def load(variables):
        command = ["node", "-r", "tsx/cjs", "-e", PRINT_PLATFORM_WITH_VARS, json.dumps(variables)]
        file = tmp_path / "platform.json"
        file.write_bytes(subprocess.check_output(command, cwd=PACKAGE_ROOT))
        return LocalPlatform.read(file)

    return load

import os
import subprocess

import pytest
from centrum_sandbox.datatest import Services, Trial
from centrum_sandbox.local.platform import PACKAGE_ROOT, LocalPlatform

PRINT_PLATFORM = """
const platform = require("./src/project").loadPlatform(".", "local");
console.log(JSON.stringify(require("./src/graph/render").localPlatformOf(platform)));
"""


@pytest.fixture(scope="session")
def platform(tmp_path_factory):
    file = tmp_path_factory.mktemp("platform") / "local.json"
    with file.open("w") as output:
        command = ["node", "--require", "tsx/cjs", "--eval", PRINT_PLATFORM]
        subprocess.run(command, cwd=PACKAGE_ROOT, stdout=output, check=True)
    return LocalPlatform.read(file)


@pytest.fixture(scope="session")
def spark_url():
    return os.environ["CENTRUM_SPARK_URL"]


@pytest.fixture(scope="session")
def services():
    with Services() as started:
        yield started


@pytest.fixture
def trial(platform, spark_url, services, tmp_path_factory):
    def start(given, targets, platform=platform):
        folder = tmp_path_factory.mktemp("trial")
        return Trial(platform, given, targets, spark_url, folder, services)

    return start

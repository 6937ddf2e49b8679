import pytest
from moto.server import ThreadedMotoServer
from workspace_harness import Aws, Harness, ScriptedEngine


@pytest.fixture(scope="session")
def moto_url():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture
def aws(moto_url):
    return Aws(moto_url)


@pytest.fixture
def site(tmp_path, moto_url):
    """A workspace whose engine is scripted, with the catalog `lab` and its schema `data`."""
    with Harness(tmp_path, ScriptedEngine(tmp_path), moto_url) as harness:
        harness.add_schema()
        yield harness

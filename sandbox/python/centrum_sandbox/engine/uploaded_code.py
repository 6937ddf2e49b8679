"""Runs uploaded Python as if it had an interpreter of its own."""

import importlib
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pyspark

_one_at_a_time = threading.Lock()


@contextmanager
def importing_from(root: Path, pipelines: object = None) -> Iterator[None]:
    """Nothing imported from `root` outlives the block, so each run sees the files as they are."""
    own_packages = {entry.stem for entry in root.iterdir()}

    def own_modules() -> list[str]:
        return [
            name
            for name, module in sys.modules.copy().items()
            if name.partition(".")[0] in own_packages
            and name.partition(".")[0] not in sys.stdlib_module_names
            and module is not None
        ]

    with _one_at_a_time:
        hidden = {name: sys.modules.pop(name) for name in own_modules()}
        sys.path.insert(0, str(root))
        sys.dont_write_bytecode = True
        importlib.invalidate_caches()
        vars(pyspark)["pipelines"] = pipelines
        try:
            yield
        finally:
            del vars(pyspark)["pipelines"]
            sys.path.remove(str(root))
            for name in own_modules():
                del sys.modules[name]
            sys.modules.update(hidden)


def run_file(file: Path, names: Mapping[str, object]) -> None:
    code = compile(file.read_bytes(), file, "exec")
    exec(code, {"__name__": "__main__", **names})

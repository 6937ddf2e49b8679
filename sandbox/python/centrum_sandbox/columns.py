"""Prints the columns of every relation that has a query, as Spark works them out."""

import json
import os
import sys
import tempfile
from pathlib import Path

from centrum_sandbox.engine import Engine
from centrum_sandbox.engine.contract import Column, EngineError
from centrum_sandbox.engine.definitions import Dataset
from centrum_sandbox.engine.resolution import Resolution, Resolved
from centrum_sandbox.engine.sessions import fresh_session
from centrum_sandbox.engine.update import define
from centrum_sandbox.local.access import OpenAccess
from centrum_sandbox.local.lineage import column_origins
from centrum_sandbox.local.platform import (
    LocalPlatform,
    Relation,
    stages,
    stored_columns,
    table_name,
)


class Analysis:
    def __init__(self, platform: LocalPlatform, engine: Engine) -> None:
        self._platform = platform
        self._engine = engine
        self.problems: list[str] = []
        self.columns: dict[str, list[Column]] = {
            name: stored_columns(relation)
            for name, relation in platform.relations.items()
            if not relation["flows"]
        }

    def add(self, stage: list[Relation], folder: Path) -> None:
        update = self._platform.upload(stage, folder)
        with fresh_session(self._engine.spark_url, update.configuration) as spark:
            definitions = define(update, OpenAccess(), spark, self._engine.tables)
            resolution = Resolution(spark, definitions)
            for name, columns in self.columns.items():
                table = table_name(self._platform.relations[name])
                known = Dataset(table, "STREAMING_TABLE", "", {}, [], [], None, [])
                definitions.datasets[table] = known
                resolution.tables[table] = Resolved(known, columns)
            for relation in stage:
                if all(name in self.columns for name in relation["inputs"]):
                    self._add_relation(relation, resolution)

    def _add_relation(self, relation: Relation, resolution: Resolution) -> None:
        try:
            columns = resolution.resolve_columns(table_name(relation))
        except EngineError as error:
            self.problems.append(f"{relation['file']}: {error}")
            return
        names = [column.name.lower() for column in columns]
        if repeated := sorted({name for name in names if names.count(name) > 1}):
            self.problems.append(f"{relation['file']}: selects {', '.join(repeated)} twice")
            return
        self.columns[relation["name"]] = columns


def main() -> None:
    platform = LocalPlatform.read(Path(sys.argv[1]))
    queried = [relation for relation in platform.relations.values() if relation["flows"]]
    with tempfile.TemporaryDirectory() as scratch:
        analysis = Analysis(platform, Engine(os.environ["CENTRUM_SPARK_URL"], Path(scratch)))
        for position, stage in enumerate(stages(queried)):
            analysis.add(stage, Path(scratch) / f"stage-{position}")
    if analysis.problems:
        sys.exit("\n".join(analysis.problems))

    names = {name: [it.name for it in columns] for name, columns in analysis.columns.items()}
    analysed = {}
    for relation in queried:
        origins = column_origins(relation, names, platform.relations)
        analysed[relation["name"]] = [
            {"name": column.name, "type": column.type, "from": origins[column.name]}
            for column in analysis.columns[relation["name"]]
        ]
    json.dump(analysed, sys.stdout)


if __name__ == "__main__":
    main()

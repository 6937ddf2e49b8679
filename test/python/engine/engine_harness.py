import textwrap
import uuid
from dataclasses import dataclass, field

from centrum_sandbox.engine import Engine
from centrum_sandbox.engine.contract import SourceFile, TableName, Update
from centrum_sandbox.local.access import OpenAccess


@dataclass
class Sources(OpenAccess):
    records: list = field(default_factory=list)
    files: dict = field(default_factory=dict)

    def kinesis_records(self, stream, region, credential, after):
        return [it for it in self.records if it.sequence_number > after.get(it.shard_id, "")]

    def list_files(self, folder_url):
        return [SourceFile(url, 0) for url in self.files if url.startswith(folder_url + "/")]

    def read_file(self, url):
        return self.files[url]


class Bench:
    """An engine, and a pipeline `p` that publishes to `c.s`."""

    def __init__(self, spark_url, folder):
        self.engine = Engine(spark_url, folder / "engine")
        self.access = Sources()
        self.root = folder / "uploaded"
        self.root.mkdir(exist_ok=True)

    def sql(self, statement):
        return self.engine.execute(statement, self.access).rows

    def table(self, name):
        return self.engine.tables.get(TableName("c", "s", name))

    def update(self, code, **settings):
        entry = self.root / "entry.py"
        entry.write_text("from pyspark import pipelines as dp\n" + textwrap.dedent(code))
        defaults = {"pipeline_id": "p", "configuration": {}, "event_log": None}
        update = Update(
            pipeline_name="p",
            update_id=str(uuid.uuid4()),
            catalog="c",
            schema="s",
            root_path=self.root,
            libraries=[entry],
            **(defaults | settings),
        )
        return self.engine.run_update(update, self.access)

    def error_of(self, code, **settings):
        return "\n".join(self.update(code, **settings).errors)

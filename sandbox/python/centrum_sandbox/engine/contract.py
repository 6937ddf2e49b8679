"""What passes between the engine and the workspace that calls it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

TableType = Literal["MANAGED", "VIEW", "STREAMING_TABLE", "MATERIALIZED_VIEW"]


class EngineError(Exception):
    """A failure as Databricks would report it; the message starts with its `[ERROR_CLASS]`."""


class TableName(NamedTuple):
    catalog: str
    schema: str
    name: str

    def __str__(self) -> str:
        return ".".join(self)


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    nullable: bool = True


@dataclass
class Table:
    """A catalog entry. Its `id` is new each time that the table or view is created."""

    name: TableName
    id: str
    type: TableType
    owner: str
    columns: list[Column]
    comment: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    cluster_by: list[str] = field(default_factory=list)
    partition_by: list[str] = field(default_factory=list)
    pipeline_id: str | None = None
    view_definition: str | None = None
    #: The folder of its Delta files. A full refresh starts a new one, and keeps the `id`.
    storage: str = ""
    #: What AUTO CDC stores beside the rows to order them; readers do not see it.
    sequence_type: str | None = None


class SourceFile(NamedTuple):
    """A file in a bucket or volume, by its `s3://` or `/Volumes/` address."""

    url: str
    modified_epoch_seconds: float


class KinesisRecord(NamedTuple):
    partition_key: str
    shard_id: str
    sequence_number: str
    arrived_epoch_seconds: float
    data: bytes


class Access(Protocol):
    """One principal's reach. Each method raises `EngineError` for what is missing or denied."""

    principal: str

    def as_principal(self, principal: str) -> "Access":
        """A view reads its tables as its owner."""

    def require_create(self, name: TableName, table_type: TableType) -> None:
        """Its catalog and schema exist, and the principal may create this there."""

    def require(self, privilege: Literal["SELECT", "MODIFY", "MANAGE"], table: Table) -> None: ...

    def can_see(self, table: Table) -> bool:
        """Whether `information_schema` lists it."""

    def secret(self, scope: str, key: str) -> str: ...

    def secret_keys(self, scope: str) -> list[str]: ...

    def kinesis_records(
        self, stream: str, region: str, credential: str, after: Mapping[str, str]
    ) -> list[KinesisRecord]:
        """All that the stream holds after each shard's given sequence number."""

    def list_files(self, folder_url: str) -> list[SourceFile]:
        """Every file below a folder, at any depth."""

    def read_file(self, url: str) -> bytes: ...

    def serving_endpoint_url(self, name: str) -> str:
        """Where `ai_query` posts to, if the principal may query that endpoint."""


@dataclass(frozen=True)
class Update:
    pipeline_id: str
    pipeline_name: str
    update_id: str
    catalog: str
    schema: str
    #: Local copies of the uploaded `root_path` folder and `library` files.
    root_path: Path
    libraries: list[Path]
    configuration: Mapping[str, str]
    event_log: TableName | None
    validate_only: bool = False
    full_refresh: bool = False
    #: Bare or qualified table names. With either list, only the listed tables run.
    refresh_selection: tuple[str, ...] = ()
    full_refresh_selection: tuple[str, ...] = ()


@dataclass(frozen=True)
class UpdateResult:
    #: The pipeline's own errors, first cause first. Empty when the update completed.
    errors: list[str]
    #: Event log rows, shaped as the REST API's `PipelineEvent`, oldest first.
    events: list[dict[str, Any]]


@dataclass(frozen=True)
class StatementResult:
    columns: list[Column]
    #: Text or null for each value, as the Statement Execution API's `JSON_ARRAY` format has it.
    rows: list[list[str | None]]

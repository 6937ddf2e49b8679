# yaml-language-server: $schema=../schema/config.json
# What every environment shares. Each other file in this folder is an environment laid over it.
name: centrum

aws:
  region: eu-central-1

catalog:
  bucket: storage

buckets:
  storage: {}
  archive: {}
  large_payloads: { producers: true }

stream:
  archive: { enabled: false, bucket: archive, folder: raw-iot }

iot:
  enabled: false
  topic: experiment/data_ingest/v1/#
  presence: { bucket: archive, folder: device-lifecycle-events }

default_schema: centrum
schemas:
  centrum:
    description: All research data, from raw records to the views that readers query.
  metrics:
    description: Rollups of the platform's activity.
    audiences: true

volumes:
  data_imports: { schema: centrum }
  data_exports: { schema: centrum }

secret_keys: [webhook_base_url, webhook_api_key_id, webhook_secret]

pipelines:
  ingest:
    schema: centrum
    compute: { driver: r7i.xlarge, worker: r6id.large }
    freshness_of: experiment_raw_data
    configuration:
      # Payloads have keys that differ only in case, and keys that repeat.
      spark.sql.caseSensitive: "true"
      spark.sql.variant.allowDuplicateKeys: "true"
      spark.sql.shuffle.partitions: "2"
      # Or each update would run one more batch, only to forget old resends sooner.
      spark.sql.streaming.noDataMicroBatches.enabled: "false"
  # A macro is an HTTP call that holds a task's slot, so macros do not share ingest's compute.
  macros:
    schema: centrum
    compute: { driver: m7i.xlarge, worker: m5a.xlarge }
    freshness_of: experiment_macro_data
    configuration:
      spark.sql.caseSensitive: "true"
      spark.sql.variant.allowDuplicateKeys: "true"
      spark.sql.shuffle.partitions: "2"
      # A batch's outputs, of up to 340 KB each, must fit in one Arrow column of 2 GB.
      spark.sql.execution.arrow.maxRecordsPerBatch: "3000"
  metrics:
    schema: metrics
    compute: serverless
    every_minutes: 15

vars:
  resend_window_days: 7
  max_sample_bytes: 8388608
  macro_batch_size: 25
  macro_concurrency: 12
  macro_timeout_seconds: 60
  macro_retries: 10
  lookup_timeout_seconds: 30
  lookup_retries: 2

identifying_columns:
  - id
  - experiment_id
  - user_id
  - created_by
  - client_id
  - device_id
  - device_name
  - serial_number
  - session_identifier
  - protocol_id
  - macro_id
  - macro_name
  - macro_filename
  - workbook_run_id
  - workbook_version_id
  - upload_id
  - upload_table_id
  - upload_table_name
  - latitude
  - longitude

/*
description: Measurements transferred from another platform, as its Parquet files hold them.
kind: streaming_table
source:
  type: files
  volume: data_imports
  # Any experiment's folder. Without the question mark, the glob would end this comment.
  path: "*?/photosynq_transfer"
  format: parquet
  columns:
    id: STRING
    device_id: STRING
    device_name: STRING
    device_version: STRING
    device_battery: DOUBLE
    device_firmware: STRING
    sample: STRING
    output: STRING
    user_id: STRING
    experiment_id: STRING
    timestamp: TIMESTAMP
    macro_id: STRING
    macro_filename: STRING
    macro_name: STRING
    questions: STRING
    latitude: DOUBLE
    longitude: DOUBLE
partition_by: [experiment_id]
ingested_at: ingestion_timestamp
*/
SELECT
    -- A column of another type is rescued, and an id that was written as a number is still the id.
    coalesce(id, get_json_object(_rescued_data, '$.id')) AS id,
    device_id,
    device_name,
    device_version,
    device_battery,
    device_firmware,
    sample,
    output,
    user_id,
    {% include 'fragments/imported_experiment_id.sql' %} AS experiment_id,
    timestamp,
    macro_id,
    macro_filename,
    macro_name,
    questions,
    latitude,
    longitude,
    current_timestamp() AS ingestion_timestamp,
    _rescued_data,
    source_file,
    source_modified_at
FROM STREAM({{ source() }})

/*
description: Measurements too large for MQTT, one a file, with their original bytes.
kind: streaming_table
source: { type: files, bucket: large_payloads, path: "", format: binary }
partition_by: [experiment_id]
ingested_at: ingestion_timestamp
*/
WITH arrived AS (
    SELECT
        content AS payload,
        source_file,
        source_modified_at
    FROM STREAM({{ source() }})
),

{% include 'fragments/json_records.sql' %},

{% include 'fragments/sent_measurements.sql' %}

SELECT
    timestamp,
    timezone,
    sample,
    _sample_encoding,
    output,
    device_id,
    device_name,
    device_version,
    device_firmware,
    device_battery,
    user_id,
    protocol_id,
    workbook_run_id,
    workbook_version_id,
    macro_context,
    macros,
    questions,
    annotations,
    latitude,
    longitude,
    -- The backend chose the key when it signed the upload, so the key beats the payload.
    nullif(regexp_extract(
        coalesce(
            nullif(regexp_extract(source_file, '^s3://[^/]+/large-iot/([^/]+)/', 1), ''),
            experiment_id
        ),
        {% include 'fragments/partition_value_pattern.sql' %},
        0
    ), '') AS experiment_id,
    current_timestamp() AS ingestion_timestamp,
    _client_id,
    record_error,
    source_file,
    source_modified_at,
    payload
FROM measurements

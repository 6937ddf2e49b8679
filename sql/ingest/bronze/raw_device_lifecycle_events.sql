/*
description: The broker's connect and disconnect events, one a file, with their original bytes.
kind: streaming_table
source: { type: files, bucket: archive, path: device-lifecycle-events, format: binary }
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

fields AS (
    SELECT
        *,
        from_json(
            record,
            'clientId STRING, timestamp STRING, eventType STRING, sessionIdentifier STRING,
            principalIdentifier STRING, disconnectReason STRING, versionNumber STRING, topic STRING'
        ) AS sent
    FROM records
)

SELECT
    sent.clientId,
    try_cast(sent.timestamp AS BIGINT) AS timestamp,
    sent.eventType,
    sent.sessionIdentifier,
    sent.principalIdentifier,
    sent.disconnectReason,
    try_cast(sent.versionNumber AS BIGINT) AS versionNumber,
    sent.topic,
    current_timestamp() AS ingestion_timestamp,
    record_error,
    source_file,
    source_modified_at,
    payload
FROM fields

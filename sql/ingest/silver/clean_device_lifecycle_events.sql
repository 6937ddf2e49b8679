/*
description: One row per connect or disconnect of a device, with repeats dropped.
kind: streaming_table
distinct_by: [client_id, event_type, event_timestamp, session_identifier]
distinct_within: { column: processed_timestamp, days: resend_window_days }
ingested_at: processed_timestamp
expect:
  readable_record: { that: record_error IS NULL, otherwise: quarantine }
  valid_client_id: { that: client_id IS NOT NULL, otherwise: quarantine }
  valid_event_timestamp: { that: event_timestamp IS NOT NULL, otherwise: quarantine }
  valid_event_type:
    that: coalesce(event_type, '') IN ('connected', 'disconnected')
    otherwise: quarantine
*/
WITH events AS (
    SELECT
        * EXCEPT (timestamp),
        timestamp_micros(try_multiply(timestamp, 1000)) AS timestamp
    FROM STREAM({{ ref('raw_device_lifecycle_events') }})
)

SELECT
    clientId AS client_id,
    eventType AS event_type,
    if({% include 'fragments/timestamp_in_range.sql' %}, timestamp, NULL) AS event_timestamp,
    sessionIdentifier AS session_identifier,
    disconnectReason AS disconnect_reason,
    ingestion_timestamp,
    versionNumber AS version_number,
    current_timestamp() AS processed_timestamp,
    record_error,
    source_file
FROM events

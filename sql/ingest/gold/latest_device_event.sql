/*
description: Each MQTT client's newest connect or disconnect.
kind: auto_cdc
keys: [client_id]
# Within one millisecond the later connection wins, and within one connection its end.
sequence_by: [last_event_at, version_number, last_event_type, session_identifier]
omit: [version_number, session_identifier]
properties:
  pipelines.trigger.interval: 2 minutes
*/
SELECT
    client_id,
    event_type AS last_event_type,
    event_timestamp AS last_event_at,
    coalesce(version_number, -1) AS version_number,
    coalesce(session_identifier, '') AS session_identifier
FROM STREAM({{ ref('clean_device_lifecycle_events') }})
WHERE client_id IS NOT NULL

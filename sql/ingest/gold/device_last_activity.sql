/*
description: Each MQTT client's newest measurement and newest connect or disconnect.
kind: materialized_view
*/
SELECT
    coalesce(measured.client_id, events.client_id) AS client_id,
    measured.last_data_at,
    events.last_event_type,
    events.last_event_at
FROM {{ ref('latest_device_data') }} AS measured
FULL OUTER JOIN {{ ref('latest_device_event') }} AS events
    ON measured.client_id = events.client_id

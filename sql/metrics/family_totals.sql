/*
description: Totals per device family, which is the registry's type for the client that sent a measurement.
kind: materialized_view
audience: public
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
),

families AS (
    SELECT
        client_id,
        max(device.device_type) AS family
    FROM {{ ref('experiment_devices') }}
    GROUP BY client_id
)

SELECT
    coalesce(families.family, 'unattributed') AS family,
    count(*) AS total_measurements,
    count(DISTINCT measurements.device_id) AS devices_all_time,
    count(DISTINCT measurements.device_id) FILTER (
        WHERE measurements.timestamp >= current_timestamp() - INTERVAL 7 DAYS
    ) AS devices_active_7d,
    max(measurements.timestamp) AS last_measurement_at,
    current_timestamp() AS computed_at
FROM measurements
LEFT JOIN families ON measurements.client_id = families.client_id
GROUP BY coalesce(families.family, 'unattributed')

/*
description: Measurements and devices per experiment and UTC day.
kind: materialized_view
audience: backend
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
)

SELECT
    date,
    experiment_id,
    count(*) AS measurements,
    count(DISTINCT device_id) AS active_devices,
    current_timestamp() AS computed_at
FROM measurements
GROUP BY date, experiment_id

/*
description: The users that measured in each experiment in the last 30 days.
kind: materialized_view
audience: backend
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
)

SELECT DISTINCT
    experiment_id,
    user_id,
    current_timestamp() AS computed_at
FROM measurements
WHERE
    experiment_id IS NOT NULL
    AND user_id IS NOT NULL
    AND timestamp >= current_timestamp() - INTERVAL 30 DAYS

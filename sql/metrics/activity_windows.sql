/*
description: One row of activity in the last 24 hours, 7 days and 30 days.
kind: materialized_view
audience: public
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
),

aged AS (
    SELECT
        experiment_id,
        user_id,
        device_id,
        timestamp,
        timestamp >= current_timestamp() - INTERVAL 24 HOURS AS in_24h,
        timestamp >= current_timestamp() - INTERVAL 7 DAYS AS in_7d,
        timestamp >= current_timestamp() - INTERVAL 30 DAYS AS in_30d
    FROM measurements
)

SELECT
    count_if(in_24h) AS measurements_24h,
    count_if(in_30d) AS measurements_30d,
    count(DISTINCT experiment_id) FILTER (WHERE in_30d) AS experiments_30d,
    count(DISTINCT user_id) FILTER (WHERE in_30d) AS contributors_30d,
    count(DISTINCT device_id) FILTER (WHERE in_30d) AS devices_30d,
    max(timestamp) AS last_measurement_at,
    count_if(in_7d) AS measurements_7d,
    count(DISTINCT experiment_id) FILTER (WHERE in_7d) AS experiments_7d,
    count(DISTINCT user_id) FILTER (WHERE in_7d) AS contributors_7d,
    count(DISTINCT device_id) FILTER (WHERE in_7d) AS devices_7d,
    current_timestamp() AS computed_at
FROM aged

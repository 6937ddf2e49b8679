/*
description: One row of all-time totals. Volume is the bytes of the decoded samples.
kind: materialized_view
audience: public
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
),

macro_results AS (
    {% include 'fragments/counted_macro_results.sql' %}
)

SELECT
    count(*) AS total_measurements,
    coalesce(sum(octet_length(sample)), 0) AS total_volume_bytes,
    count(DISTINCT device_id) AS devices_all_time,
    count(DISTINCT experiment_id) AS experiments_with_data,
    min(timestamp) AS first_measurement_at,
    max(timestamp) AS last_measurement_at,
    (SELECT count(*) FROM macro_results) AS total_macro_executions,
    (SELECT count(*) FROM {{ ref('experiment_uploaded_data') }}) AS total_uploaded_rows,
    current_timestamp() AS computed_at
FROM measurements

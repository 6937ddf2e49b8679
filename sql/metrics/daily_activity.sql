/*
description: Activity per UTC day. A day without any has no row.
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
),

measured AS (
    SELECT
        date,
        count(*) AS measurements,
        count_if(skip_macro_processing IS NOT TRUE) AS live_measurements,
        count_if(skip_macro_processing) AS imported_measurements,
        count(DISTINCT device_id) AS active_devices,
        count(DISTINCT experiment_id) AS active_experiments,
        sum(octet_length(sample)) AS volume_bytes
    FROM measurements
    GROUP BY date
),

executed AS (
    SELECT
        date,
        count(*) AS macro_executions
    FROM macro_results
    GROUP BY date
),

uploaded AS (
    SELECT
        to_date(uploaded_at) AS date,
        count(*) AS uploaded_rows
    FROM {{ ref('experiment_uploaded_data') }}
    WHERE uploaded_at IS NOT NULL
    GROUP BY to_date(uploaded_at)
)

SELECT
    date,
    coalesce(measured.measurements, 0) AS measurements,
    coalesce(measured.live_measurements, 0) AS live_measurements,
    coalesce(measured.imported_measurements, 0) AS imported_measurements,
    coalesce(measured.active_devices, 0) AS active_devices,
    coalesce(measured.active_experiments, 0) AS active_experiments,
    coalesce(executed.macro_executions, 0) AS macro_executions,
    coalesce(uploaded.uploaded_rows, 0) AS uploaded_rows,
    coalesce(measured.volume_bytes, 0) AS volume_bytes,
    sum(coalesce(measured.measurements, 0)) OVER (ORDER BY date) AS cumulative_measurements,
    current_timestamp() AS computed_at
FROM measured
FULL OUTER JOIN executed USING (date)
FULL OUTER JOIN uploaded USING (date)

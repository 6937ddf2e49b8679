/*
description: Measurements per protocol, workbook version or macro, and UTC day.
kind: materialized_view
audience: backend
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
),

macro_results AS (
    {% include 'fragments/counted_macro_results.sql' %}
),

uses AS (
    SELECT
        date,
        explode(map('protocol', protocol_id, 'workbook_version', workbook_version_id))
            AS (resource_type, resource_id)
    FROM measurements
    UNION ALL
    SELECT
        date,
        'macro' AS resource_type,
        macro_id AS resource_id
    FROM macro_results
)

SELECT
    date,
    resource_type,
    resource_id,
    count(*) AS measurements,
    current_timestamp() AS computed_at
FROM uses
WHERE resource_id IS NOT NULL
GROUP BY date, resource_type, resource_id

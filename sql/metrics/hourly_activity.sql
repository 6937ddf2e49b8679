/*
description: Measurements per hour of the local day. Those without a usable time zone are left out.
kind: materialized_view
audience: public
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH measurements AS (
    {% include 'fragments/counted_measurements.sql' %}
),

local_hours AS (
    SELECT
        hour(convert_timezone(
            {% include 'fragments/usable_timezone.sql' %},
            timestamp
        )) AS hour_local
    FROM measurements
)

SELECT
    hour_local,
    count(*) AS measurements,
    current_timestamp() AS computed_at
FROM local_hours
WHERE hour_local IS NOT NULL
GROUP BY hour_local

/*
description: Count and approximate median of each known parameter over the last 90 days.
kind: materialized_view
audience: public
properties:
  delta.autoOptimize.autoCompact: true
*/
WITH macro_results AS (
    {% include 'fragments/counted_macro_results.sql' %}
),

known (category, parameter, label) AS (
    VALUES
    ('derived', 'Phi2', 'Quantum yield of photosystem II'),
    ('derived', 'PhiNPQ', 'Yield of regulated dissipation'),
    ('derived', 'PhiNO', 'Yield of unregulated dissipation'),
    ('derived', 'NPQt', 'Non-photochemical quenching'),
    ('derived', 'LEF', 'Linear electron flow'),
    ('derived', 'qL', 'Open centres (lake model)'),
    ('derived', 'qP', 'Photochemical quenching'),
    ('derived', 'RFd', 'Fluorescence decrease ratio'),
    ('derived', 'SPAD', 'Relative chlorophyll'),
    ('derived', 'red_fraction', 'Red light fraction'),
    ('derived', 'green_fraction', 'Green light fraction'),
    ('derived', 'blue_fraction', 'Blue light fraction'),
    ('derived', 'tilt_angle_deg', 'Tilt angle'),
    ('derived', 'par_umol_m2_s', 'Photosynthetically active radiation'),
    ('derived', 'relative_humidity_pct', 'Relative humidity'),
    ('derived', 'air_temperature_c', 'Air temperature'),
    ('derived', 'contactless_temperature_c', 'Contactless temperature'),
    ('derived', 'pressure_hpa', 'Air pressure'),
    ('sensor', 'par', 'PAR'),
    ('sensor', 'temperature', 'Temperature'),
    ('sensor', 'humidity', 'Humidity'),
    ('sensor', 'pressure', 'Pressure'),
    ('sensor', 'light_intensity', 'Light intensity'),
    ('sensor', 'thickness', 'Thickness')
),

-- Read from gold, where a sample is already parsed and its bare NaNs are nulls.
sample_elements AS (
    SELECT
        timestamp,
        explode(coalesce(try_cast(data AS ARRAY<VARIANT>), array(data))) AS element
    FROM {{ ref('experiment_raw_data') }}
    WHERE
        {% include 'fragments/plausible_timestamp.sql' %}
),

reading_objects AS (
    SELECT
        'derived' AS category,
        timestamp,
        macro_output AS readings
    FROM macro_results
    UNION ALL
    SELECT
        'sensor' AS category,
        timestamp,
        explode(concat(
            array(try_variant_get(element, '$.data', 'VARIANT')),
            coalesce(try_variant_get(element, '$.set', 'ARRAY<VARIANT>'), array())
        )) AS readings
    FROM sample_elements
),

readings AS (
    SELECT
        category,
        explode(try_cast(readings AS MAP<STRING, VARIANT>)) AS (parameter, reading)
    FROM reading_objects
    WHERE timestamp >= current_timestamp() - INTERVAL 90 DAYS
)

SELECT
    known.parameter,
    known.label,
    known.category,
    count(*) AS observations,
    percentile_approx(try_cast(readings.reading AS DOUBLE), 0.5) AS median_value,
    current_timestamp() AS computed_at
FROM readings
INNER JOIN known ON readings.category = known.category AND readings.parameter = known.parameter
-- A cast alone would take "12" and true for numbers, and 1e999 is stored as infinity.
WHERE
    schema_of_variant(readings.reading) RLIKE '^(BIGINT|DECIMAL|DOUBLE|FLOAT)'
    AND abs(try_cast(readings.reading AS DOUBLE)) < cast('Infinity' AS DOUBLE)
GROUP BY known.parameter, known.label, known.category

/*
description: One sample of each shape that an experiment's answers have taken.
kind: streaming_table
distinct_by: [experiment_id, schema_key]
properties:
  delta.autoOptimize.optimizeWrite: null
*/
WITH samples AS (
    SELECT
        experiment_id,
        questions_data AS sample
    FROM STREAM({{ ref('experiment_raw_data') }})
),

{% include 'fragments/keyed_samples.sql' %}

SELECT
    experiment_id,
    schema_key,
    sample
FROM keyed

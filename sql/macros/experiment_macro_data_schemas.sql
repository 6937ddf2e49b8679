/*
description: One sample of each shape that a macro's output, and the answers beside it, have taken.
kind: streaming_table
distinct_by: [experiment_id, macro_id, column_name, schema_key]
properties:
  delta.autoOptimize.optimizeWrite: null
*/
WITH samples AS (
    SELECT
        experiment_id,
        macro_id,
        stack(
            2, 'macro_output', macro_output, 'questions_data', questions_data
        ) AS (column_name, sample)
    FROM STREAM({{ ref('experiment_macro_data') }})
),

{% include 'fragments/keyed_samples.sql' %}

SELECT
    experiment_id,
    macro_id,
    column_name,
    schema_key,
    sample
FROM keyed

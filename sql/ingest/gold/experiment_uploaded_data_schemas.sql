/*
description: One sample of each shape that an upload table's rows have taken.
kind: streaming_table
distinct_by: [experiment_id, upload_table_id, schema_key]
properties:
  delta.autoOptimize.optimizeWrite: null
*/
WITH samples AS (
    SELECT
        experiment_id,
        upload_table_id,
        uploaded_data AS sample
    FROM STREAM({{ ref('experiment_uploaded_data') }})
),

{% include 'fragments/keyed_samples.sql' %}

SELECT
    experiment_id,
    upload_table_id,
    schema_key,
    sample
FROM keyed

/*
description: The pipeline's copy of the metadata sheets that the backend writes.
kind: materialized_view
properties:
  delta.enableChangeDataFeed: true
  delta.enableRowTracking: true
  delta.autoOptimize.optimizeWrite: null
  pipelines.autoOptimize.managed: null
*/
SELECT
    metadata_id,
    experiment_id,
    metadata,
    created_by,
    created_at,
    updated_at
FROM {{ ref('experiment_custom_metadata') }}

/*
description: One row per row of an uploaded dataset.
kind: streaming_table
cluster_by: [experiment_id, upload_table_id, uploaded_at]
ingested_at: processed_timestamp
properties:
  delta.enableChangeDataFeed: true
  delta.enableRowTracking: true
  delta.enableVariantShredding: true
*/
SELECT
    -- The least BIGINT has no absolute value.
    abs(greatest(xxhash64(upload_id, row_index), -9223372036854775807)) AS id,
    experiment_id,
    upload_table_id,
    upload_table_name,
    upload_id,
    created_by,
    uploaded_at,
    uploaded_data,
    current_timestamp() AS processed_timestamp
FROM STREAM({{ ref('raw_uploaded_data') }})

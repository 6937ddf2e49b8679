/*
description: The rows of datasets uploaded on the web, as the upload job converted them.
kind: streaming_table
source:
  type: files
  volume: data_imports
  # Any experiment's folder. Without the question mark, the glob would end this comment.
  path: "*?/processed-uploads"
  format: parquet
  columns:
    experiment_id: STRING
    upload_table_id: STRING
    upload_table_name: STRING
    upload_id: STRING
    created_by: STRING
    uploaded_at: TIMESTAMP
    uploaded_data: STRING
    row_index: BIGINT
partition_by: [experiment_id]
ingested_at: ingestion_timestamp
*/
WITH arrived AS (
    SELECT
        *,
        uploaded_data AS json_text
    FROM STREAM({{ source() }})
),

parsed AS (
    SELECT
        * EXCEPT (uploaded_data),
        {% include 'fragments/json_as_variant.sql' %} AS uploaded_data
    FROM arrived
)

SELECT
    {% include 'fragments/imported_experiment_id.sql' %} AS experiment_id,
    upload_table_id,
    upload_table_name,
    upload_id,
    created_by,
    uploaded_at,
    uploaded_data,
    -- A narrower integer is rescued, and the rows' ids depend on it.
    coalesce(
        row_index, try_cast(get_json_object(_rescued_data, '$.row_index') AS BIGINT)
    ) AS row_index,
    current_timestamp() AS ingestion_timestamp,
    if(uploaded_data IS NULL, json_text, NULL) AS unparsed_data,
    _rescued_data,
    source_file,
    source_modified_at
FROM parsed

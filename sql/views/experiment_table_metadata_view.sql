/*
description: Each table of an experiment with its schemas, and its row count and name as they are now.
kind: view
*/
WITH table_rows AS (
    SELECT
        experiment_id,
        'static' AS table_type,
        'raw_data' AS identifier,
        processed_timestamp AS row_at,
        cast(NULL AS STRING) AS name
    FROM {{ ref('experiment_raw_data') }}
    UNION ALL
    SELECT
        experiment_id,
        'static' AS table_type,
        'device' AS identifier,
        cast(NULL AS TIMESTAMP) AS row_at,
        cast(NULL AS STRING) AS name
    FROM {{ ref('experiment_device_data') }}
    UNION ALL
    SELECT
        experiment_id,
        'macro' AS table_type,
        macro_id AS identifier,
        processed_timestamp AS row_at,
        cast(NULL AS STRING) AS name
    FROM {{ ref('experiment_macro_data') }}
    UNION ALL
    SELECT
        experiment_id,
        'upload' AS table_type,
        upload_table_id AS identifier,
        uploaded_at AS row_at,
        upload_table_name AS name
    FROM {{ ref('experiment_uploaded_data') }}
),

totals AS (
    SELECT
        experiment_id,
        table_type,
        identifier,
        count(*) AS row_count,
        max(struct(row_at, name)) AS newest
    FROM table_rows
    GROUP BY experiment_id, table_type, identifier
)

SELECT
    listed.experiment_id,
    listed.identifier,
    listed.table_type,
    totals.newest.name AS display_name,
    coalesce(totals.row_count, 0) AS row_count,
    totals.newest.row_at AS latest_row_at,
    listed.macro_schema,
    listed.questions_schema,
    listed.custom_metadata_schema,
    listed.upload_schema,
    md5(array_join(
        array(
            listed.macro_schema,
            listed.questions_schema,
            listed.custom_metadata_schema,
            listed.upload_schema
        ),
        '|',
        ''
    )) AS schema_revision
FROM {{ ref('experiment_table_metadata') }} AS listed
LEFT JOIN totals
    ON
        listed.experiment_id = totals.experiment_id
        AND listed.table_type = totals.table_type
        AND listed.identifier <=> totals.identifier

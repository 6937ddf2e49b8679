/*
description: Each uploaded row with its contributor and annotations as they are now.
kind: view
*/
WITH stored_annotations AS (
    {% include 'fragments/stored_annotations.sql' %}
)

SELECT
    uploads.id,
    uploads.experiment_id,
    uploads.upload_table_id,
    uploads.upload_table_name,
    uploads.upload_id,
    uploads.uploaded_at,
    uploads.uploaded_data,
    contributors.user AS contributor,
    -- The backend knows annotations by their type's text, which must hold no NOT NULL.
    cast(coalesce(stored_annotations.annotations, array()) AS ARRAY<STRUCT<
        id: STRING,
        rowId: STRING,
        type: STRING,
        content: STRUCT<text: STRING, flagType: STRING>,
        createdBy: STRING,
        createdByName: STRING,
        createdAt: TIMESTAMP,
        updatedAt: TIMESTAMP
    >>) AS annotations,
    cast(NULL AS VARIANT) AS custom_metadata
FROM {{ ref('experiment_uploaded_data') }} AS uploads
LEFT JOIN {{ ref('experiment_contributors') }} AS contributors
    ON
        uploads.experiment_id = contributors.experiment_id
        AND uploads.created_by = contributors.user_id
LEFT JOIN stored_annotations
    ON
        uploads.experiment_id = stored_annotations.experiment_id
        AND cast(uploads.id AS STRING) = stored_annotations.row_id

-- One row per annotated row. Structs sort by their first field, the annotation's id.
SELECT
    experiment_id,
    row_id,
    array_sort(collect_list(named_struct(
        'id', id,
        'rowId', row_id,
        'type', type,
        'content', named_struct('text', content_text, 'flagType', flag_type),
        'createdBy', user_id,
        'createdByName', user_name,
        'createdAt', created_at,
        'updatedAt', updated_at
    ))) AS annotations
FROM {{ ref('experiment_annotations') }}
GROUP BY experiment_id, row_id

-- One row per experiment, with its sheets oldest first. A sheet's `identifiers` and `fields` have
-- one element for each of its rows. Keys are looked up in maps, as they may hold any character,
-- and whatever has the wrong shape becomes null.
WITH parsed_sheets AS (
    SELECT
        experiment_id,
        struct(created_at, metadata_id) AS age,
        try_variant_get(metadata, '$.experimentQuestionId', 'STRING') AS target,
        try_variant_get(metadata, '$.identifierColumnId', 'STRING') AS identifier_key,
        transform(
            try_variant_get(metadata, '$.rows', 'ARRAY<VARIANT>'),
            sheet_row -> try_cast(sheet_row AS MAP<STRING, VARIANT>)
        ) AS sheet_rows
    FROM {{ ref('experiment_custom_metadata') }}
)

SELECT
    experiment_id,
    array_sort(
        collect_list(named_struct(
            'age', age,
            'target', target,
            'identifiers', transform(
                sheet_rows,
                sheet_row -> try_cast(try_element_at(sheet_row, identifier_key) AS STRING)
            ),
            'fields', transform(
                sheet_rows,
                sheet_row -> map_filter(
                    sheet_row, (name, content) -> name NOT IN ('_id', identifier_key)
                )
            )
        )),
        (one, other) -> CASE
            WHEN one.age < other.age THEN -1 WHEN one.age > other.age THEN 1 ELSE 0
        END
    ) AS sheets
FROM parsed_sheets
GROUP BY experiment_id

-- Adds to each row of the includer's `measurements`. Every join is on experiment_id and to at most
-- one row, so a filter on the experiment reaches each scan and no row is repeated.
WITH stored_annotations AS (
    {% include 'fragments/stored_annotations.sql' %}
),

metadata_sheets AS (
    {% include 'fragments/metadata_sheets.sql' %}
),

localized AS (
    SELECT
        *,
        convert_timezone(
            {% include 'fragments/usable_timezone.sql' %},
            CASE WHEN year(timestamp) BETWEEN 1 AND 9999 THEN timestamp END
        ) AS wall_clock
    FROM measurements
)

SELECT
    localized.*,
    contributors.user AS contributor,
    devices.device,
    date_format(localized.wall_clock, 'yyyy-MM-dd HH:mm:ss') AS measurement_time_local,
    date_format(localized.wall_clock, 'HH:mm') AS local_time,
    concat(
        coalesce(localized.annotations, array()), coalesce(stored_annotations.annotations, array())
    ) AS all_annotations,
    to_variant_object(aggregate(
        -- Each sheet's first matching row. No match is position 0, and `get` gives null for -1.
        transform(metadata_sheets.sheets, sheet -> get(
            sheet.fields,
            cast(array_position(sheet.identifiers, CASE
                WHEN sheet.target = 'column:device_id' THEN localized.device_id
                WHEN NOT startswith(sheet.target, 'column:')
                    THEN try_element_at(
                        try_cast(localized.questions_data AS MAP<STRING, STRING>), sheet.target
                    )
            END) AS INT) - 1
        )),
        cast(NULL AS MAP<STRING, VARIANT>),
        (merged, fields) -> coalesce(
            map_zip_with(merged, fields, (name, earlier, later) -> coalesce(later, earlier)),
            merged,
            fields
        )
    )) AS custom_metadata
FROM localized
LEFT JOIN {{ ref('experiment_contributors') }} AS contributors
    ON
        localized.experiment_id = contributors.experiment_id
        AND localized.user_id = contributors.user_id
LEFT JOIN {{ ref('experiment_devices') }} AS devices
    ON localized.experiment_id = devices.experiment_id AND localized.client_id = devices.client_id
LEFT JOIN stored_annotations
    ON
        localized.experiment_id = stored_annotations.experiment_id
        AND cast(localized.id AS STRING) = stored_annotations.row_id
LEFT JOIN metadata_sheets ON localized.experiment_id = metadata_sheets.experiment_id

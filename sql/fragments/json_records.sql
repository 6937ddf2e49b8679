-- From `arrived`, whose `payload` holds bytes, to `records`. These add `record_error`, and
-- `record`: the payload's text, if it is one JSON object.
decoded AS (
    SELECT
        *,
        trim(BOTH '\uFEFF \t\r\n\0' FROM try_validate_utf8(cast(payload AS STRING))) AS json_text
    FROM arrived
),

finite AS (
    SELECT
        * EXCEPT (json_text),
        {% include 'fragments/without_non_finite.sql' %} AS json_text
    FROM decoded
),

checked AS (
    SELECT
        *,
        CASE
            WHEN payload IS NULL OR json_text = '' THEN 'The record is empty.'
            WHEN json_text IS NULL THEN 'The record is not UTF-8.'
            -- from_json alone would pass over whatever follows the first object.
            WHEN
                NOT (startswith(json_text, '{') AND endswith(json_text, '}'))
                OR json_array_length('[' || json_text || ']') IS DISTINCT FROM 1
                THEN 'The record is not one JSON object.'
        END AS record_error
    FROM finite
),

records AS (
    SELECT
        * EXCEPT (json_text),
        if(record_error IS NULL, json_text, NULL) AS record
    FROM checked
)

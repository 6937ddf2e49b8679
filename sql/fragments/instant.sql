-- The JSON value `written` as a TIMESTAMP: ISO 8601, epoch seconds or epoch milliseconds. Anything
-- else is null, such as '2025' and '12:30', which a plain cast would complete by guessing.
get(filter(
    transform(array(try_cast(written AS STRING)), moment -> CASE
        WHEN moment RLIKE r'^\s*\d{4}-\d\d-\d\d' THEN try_to_timestamp(moment)
        WHEN to_json(written) RLIKE r'^(-?\d{1,14}(\.\d+)?(E-?\d\d?)?|"\d{9,14}(\.\d+)?")$'
            -- 1e11 is the year 5138 in seconds, and 1973 in milliseconds.
            THEN timestamp_micros(try_cast(
                try_cast(moment AS DECIMAL(20, 6))
                * if(abs(try_cast(moment AS DOUBLE)) < 1e11, 1000000, 1000) AS BIGINT
            ))
    END),
    timestamp -> {% include 'fragments/timestamp_in_range.sql' %}
), 0)

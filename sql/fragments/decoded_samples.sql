-- From `sent` to `identified`, which has `sample` decoded, and adds `sample_error` and `id`.
compressed AS (
    SELECT
        *,
        _sample_encoding <=> 'gzip+base64' AND sample IS NOT NULL AS is_compressed,
        if(_sample_encoding = 'gzip+base64', try_to_binary(sample, 'base64'), NULL) AS gzipped
    FROM sent
),

expanded AS (
    SELECT
        *,
        gunzip(gzipped, {{ var('max_sample_bytes') }}) AS gunzipped
    FROM compressed
),

plain AS (
    SELECT
        * EXCEPT (sample),
        coalesce(gunzipped.text, sample) AS sample,
        if(
            is_compressed AND gzipped IS NULL, 'The sample is not base64.', gunzipped.error
        ) AS sample_error
    FROM expanded
),

identified AS (
    SELECT
        *,
        if(
            _client_id != '',
            xxhash64(experiment_id, _client_id),
            xxhash64(experiment_id, device_id, timestamp, sample, user_id, questions)
        ) & 9223372036854775807 AS id
    FROM plain
)

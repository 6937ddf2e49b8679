/*
description: >-
  Each message once, without links, addresses, mentions or hashtags, and with what the reference
  tables said of its author and tenant when it was cleaned.
kind: streaming_table
cluster_by: [created_date, message_id]
ingested_at: _processing_timestamp
distinct_by: [message_id]
distinct_within: { column: _processing_timestamp, days: resend_window_days }
expect:
  valid_message_id: { that: "trim(message_id) <> ''", otherwise: quarantine }
  valid_platform: { that: platform IS NOT NULL, otherwise: quarantine }
  valid_content: { that: content IS NOT NULL, otherwise: quarantine }
  valid_timestamp: { that: year(created_date) BETWEEN 1970 AND 9999, otherwise: quarantine }
  valid_content_length: { that: content_length BETWEEN 1 AND 9999, otherwise: warn }
*/
WITH cleaned AS (
    SELECT
        * EXCEPT (content, metadata),
        trim(regexp_replace(
            regexp_replace(content, '(?i)https?://\\S+|(?<!\\S)(#|[^\\s@]*+@)\\S+', ''), '\\s+', ' '
        )) AS content,
        from_json(metadata, 'language STRING, is_retweet BOOLEAN, channel STRING') AS metadata
    FROM STREAM({{ ref('raw_messages') }})
)

SELECT
    cleaned.message_id,
    lower(cleaned.platform) AS platform,
    cleaned.content,
    length(cleaned.content) AS content_length,
    cleaned.author_id,
    cleaned.tenant_id,
    cleaned.created_date,
    cleaned.metadata.language,
    cleaned.metadata.is_retweet,
    cleaned.metadata,
    -- Spark raises on an unknown zone, so a zone is first tried as the end of a timestamp.
    CASE
        WHEN try_to_timestamp(concat(
            '2000-01-01 00:00:00 ', regexp_substr(users.timezone, '\\A[A-Za-z+-][\\w/+:-]*\\z')
        )) IS NOT NULL THEN users.timezone
    END AS author_timezone,
    user_private.generation AS author_generation,
    user_private.communication_directness AS author_communication_directness,
    user_private.preferred_tone AS author_preferred_tone,
    employee_data.job_level AS author_job_level,
    employee_data.source_department AS author_department,
    employee_data.work_location AS author_work_location,
    tenants.industry AS tenant_industry,
    tenants.region AS tenant_region,
    cleaned._source_file,
    current_timestamp() AS _processing_timestamp
FROM cleaned
LEFT JOIN {{ ref('users') }} AS users ON cleaned.author_id = users.id
LEFT JOIN {{ ref('user_private') }} AS user_private
    ON cleaned.author_id = user_private.user_id AND user_private.has_consented
LEFT JOIN {{ ref('employee_data') }} AS employee_data ON cleaned.author_id = employee_data.user_id
LEFT JOIN {{ ref('tenants') }} AS tenants ON cleaned.tenant_id = tenants.id

/*
description: >-
  How and when each message was sent. It is recomputed, as participants arrive in files of their
  own. is_after_hours is null for an author with no time zone or no schedule.
kind: materialized_view
*/
WITH localized AS (
    SELECT
        message_id,
        author_id,
        content,
        convert_timezone(author_timezone, created_date) AS wall_clock
    FROM {{ ref('messages') }}
),

recipients AS (
    SELECT
        message_id,
        count(DISTINCT user_id) AS people
    FROM {{ ref('raw_message_participants') }}
    WHERE lower(role) <> 'sender'
    GROUP BY message_id
),

schedules AS (
    SELECT
        user_id,
        collect_list(struct(weekday, starts_at, ends_at)) AS shifts
    FROM {{ ref('user_schedules') }}
    GROUP BY user_id
)

SELECT
    localized.message_id,
    coalesce(recipients.people, 0) AS recipient_count,
    contains(localized.content, '?') AS is_question,
    localized.content RLIKE '(?i)\\b(urgent|urgently|asap|immediately)\\b' AS is_urgent,
    hour(localized.wall_clock) AS local_hour,
    weekday(localized.wall_clock) >= 5 AS is_weekend,
    NOT exists(
        schedules.shifts,
        shift -> shift.weekday = weekday(localized.wall_clock)
        AND date_format(localized.wall_clock, 'HH:mm:ss') >= shift.starts_at
        AND date_format(localized.wall_clock, 'HH:mm:ss') < shift.ends_at
    ) AS is_after_hours
FROM localized
LEFT JOIN recipients ON localized.message_id = recipients.message_id
LEFT JOIN schedules ON localized.author_id = schedules.user_id

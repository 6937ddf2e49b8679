/*
description: >-
  Plain aggregates per group and UTC week. A week in which fewer than minimum_group_size members
  wrote has no row, and a share that rests on fewer authors is null.
kind: materialized_view
expect:
  has_group_and_week: { that: group_id IS NOT NULL AND week_start IS NOT NULL, otherwise: fail }
*/
WITH members AS (
    SELECT
        group_id,
        user_id,
        count(*) OVER (PARTITION BY group_id) AS member_count
    FROM {{ ref('group_users') }}
),

weeks AS (
    SELECT
        members.group_id,
        members.member_count,
        trunc(messages.created_date, 'WEEK') AS week_start,
        count(DISTINCT messages.author_id) AS author_count,
        count(*) AS message_count,
        CASE
            WHEN
                count(DISTINCT messages.author_id) FILTER (WHERE sentiment.sentiment IS NOT NULL)
                >= {{ var('minimum_group_size') }}
                THEN avg(cast(sentiment.sentiment = 'negative' AS INT))
        END AS negative_share,
        CASE
            WHEN
                count(DISTINCT messages.author_id) FILTER (WHERE sent.is_after_hours IS NOT NULL)
                >= {{ var('minimum_group_size') }}
                THEN avg(cast(sent.is_after_hours AS INT))
        END AS after_hours_share
    FROM {{ ref('messages') }} AS messages
    INNER JOIN members ON messages.author_id = members.user_id
    LEFT JOIN {{ ref('sentiment_features') }} AS sentiment
        ON messages.message_id = sentiment.message_id
    LEFT JOIN {{ ref('communication_features') }} AS sent ON messages.message_id = sent.message_id
    GROUP BY members.group_id, members.member_count, trunc(messages.created_date, 'WEEK')
    HAVING count(DISTINCT messages.author_id) >= {{ var('minimum_group_size') }}
),

-- Bronze holds every version of an event, and may hold a participant twice.
events AS (
    SELECT
        event_id,
        max(struct(updated_at, event_type, starts_at, ends_at)) AS latest
    FROM {{ ref('raw_calendar_events') }}
    GROUP BY event_id
),

attendees AS (
    SELECT DISTINCT
        event_id,
        user_id
    FROM {{ ref('raw_calendar_event_participants') }}
),

meetings AS (
    SELECT
        members.group_id,
        trunc(events.latest.starts_at, 'WEEK') AS week_start,
        sum(unix_seconds(events.latest.ends_at) - unix_seconds(events.latest.starts_at)) / 3600
            AS hours
    FROM events
    INNER JOIN attendees ON events.event_id = attendees.event_id
    INNER JOIN members ON attendees.user_id = members.user_id
    WHERE events.latest.event_type = 'meeting' AND events.latest.ends_at > events.latest.starts_at
    GROUP BY members.group_id, trunc(events.latest.starts_at, 'WEEK')
),

states_at_week_end AS (
    SELECT
        weeks.group_id,
        weeks.week_start,
        max(struct(changes.changed_at, changes.state)) AS latest
    FROM weeks
    INNER JOIN members ON weeks.group_id = members.group_id
    INNER JOIN {{ ref('raw_work_item_participants') }} AS assigned
        ON members.user_id = assigned.user_id AND assigned.role = 'assignee'
    INNER JOIN {{ ref('raw_work_item_state_changes') }} AS changes
        ON
            assigned.work_item_id = changes.work_item_id
            AND changes.changed_at < date_add(weeks.week_start, 7)
    GROUP BY weeks.group_id, weeks.week_start, changes.work_item_id
),

workloads AS (
    SELECT
        group_id,
        week_start,
        count_if(latest.state <> 'closed') AS open_items
    FROM states_at_week_end
    GROUP BY group_id, week_start
)

SELECT
    weeks.group_id,
    weeks.week_start,
    weeks.member_count,
    weeks.author_count,
    weeks.message_count,
    weeks.negative_share,
    weeks.after_hours_share,
    coalesce(meetings.hours, 0) / weeks.member_count AS meeting_hours_per_member,
    coalesce(workloads.open_items, 0) / weeks.member_count AS open_items_per_member,
    current_timestamp() AS _computation_timestamp
FROM weeks
LEFT JOIN meetings ON weeks.group_id = meetings.group_id AND weeks.week_start = meetings.week_start
LEFT JOIN workloads
    ON weeks.group_id = workloads.group_id AND weeks.week_start = workloads.week_start

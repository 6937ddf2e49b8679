/*
description: >-
  The measures on which a group passed its configured limit in a week. None is low, one is
  elevated and more are high. It is a count of limits passed, not a validated assessment.
kind: materialized_view
audience: public
*/
WITH flagged AS (
    SELECT
        *,
        array_compact(array(
            if(negative_share > {{ var('negative_share_limit') }}, 'negative_sentiment', NULL),
            if(after_hours_share > {{ var('after_hours_share_limit') }}, 'after_hours', NULL),
            if(meeting_hours_per_member > {{ var('meeting_hours_limit') }}, 'meetings', NULL),
            if(open_items_per_member > {{ var('open_items_limit') }}, 'workload', NULL)
        )) AS signals
    FROM {{ ref('psychosocial_features') }}
)

SELECT
    teams.tenant_id,
    flagged.group_id,
    teams.slug AS group_slug,
    flagged.week_start,
    flagged.author_count,
    round(flagged.negative_share, 2) AS negative_share,
    round(flagged.after_hours_share, 2) AS after_hours_share,
    round(flagged.meeting_hours_per_member, 1) AS meeting_hours_per_member,
    round(flagged.open_items_per_member, 1) AS open_items_per_member,
    flagged.signals,
    CASE size(flagged.signals)
        WHEN 0 THEN 'low' WHEN 1 THEN 'elevated' ELSE 'high'
    END AS risk_level,
    current_timestamp() AS _computation_timestamp
FROM flagged
INNER JOIN {{ ref('groups') }} AS teams ON flagged.group_id = teams.id

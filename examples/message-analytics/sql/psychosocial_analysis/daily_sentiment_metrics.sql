/*
description: Sentiment per UTC day, with the five entities that most messages name.
kind: materialized_view
expect:
  has_date: { that: metric_date IS NOT NULL, otherwise: fail }
*/
WITH predictions AS (
    SELECT
        *,
        to_date(created_date) AS metric_date
    FROM {{ ref('sentiment_features') }}
),

totals AS (
    SELECT
        metric_date,
        count(*) AS total_messages,
        count_if(sentiment = 'positive') AS positive_count,
        count_if(sentiment = 'negative') AS negative_count,
        count_if(sentiment = 'neutral') AS neutral_count,
        cast(avg(sentiment_score) AS DECIMAL(10, 6)) AS avg_sentiment_score,
        cast(avg(toxicity_score) AS DECIMAL(10, 6)) AS avg_toxicity_score
    FROM predictions
    GROUP BY metric_date
),

mentions AS (
    SELECT
        metric_date,
        entity,
        count(*) AS messages
    FROM predictions
        LATERAL VIEW explode(array_distinct(array_compact(entities))) AS entity
    GROUP BY metric_date, entity
),

leading_entities AS (
    SELECT
        metric_date,
        transform(
            slice(array_sort(collect_list(struct(-messages AS place, entity))), 1, 5),
            ranked -> named_struct('entity', ranked.entity, 'count', -ranked.place)
        ) AS entities
    FROM mentions
    GROUP BY metric_date
)

SELECT
    totals.*,
    coalesce(leading_entities.entities, array()) AS top_entities,
    current_timestamp() AS _computation_timestamp
FROM totals
LEFT JOIN leading_entities ON totals.metric_date = leading_entities.metric_date

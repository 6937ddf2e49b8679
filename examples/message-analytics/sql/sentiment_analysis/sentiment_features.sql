/*
description: The sentiment endpoint's prediction for each message, or why there is none.
kind: streaming_table
ingested_at: _prediction_timestamp
expect:
  predicted: { that: prediction_error IS NULL, otherwise: warn }
  valid_score_range:
    that: sentiment_score IS NULL OR sentiment_score BETWEEN 0 AND 1
    otherwise: warn
*/
WITH answered AS (
    SELECT
        message_id,
        created_date,
        ai_query(
            {{ endpoint('sentiment') }},
            content,
            returnType => 'STRUCT<
                sentiment: STRING, score: DOUBLE, emotion: STRING, toxicity: DOUBLE,
                entities: ARRAY<STRING>
            >',
            failOnError => FALSE
        ) AS answer
    FROM STREAM({{ ref('messages') }})
)

SELECT
    message_id,
    lower(answer.result.sentiment) AS sentiment,
    try_cast(answer.result.score AS DECIMAL(10, 6)) AS sentiment_score,
    answer.result.emotion,
    try_cast(answer.result.toxicity AS DECIMAL(10, 6)) AS toxicity_score,
    answer.result.entities,
    answer.errorMessage AS prediction_error,
    created_date,
    current_timestamp() AS _prediction_timestamp
FROM answered

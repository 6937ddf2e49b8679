/*
description: One row of training features for each message that every feature pipeline has seen.
kind: materialized_view
expect:
  has_message_id: { that: message_id IS NOT NULL, otherwise: fail }
*/
SELECT
    messages.message_id,
    messages.content_length,
    linguistic.word_count,
    sentiment.sentiment,
    sentiment.sentiment_score,
    sentiment.emotion,
    emoji.emoji_count,
    emoji.emoji_sentiment,
    linguistic.lexical_diversity,
    linguistic.avg_word_length,
    hour(messages.created_date) AS hour_of_day,
    dayofweek(messages.created_date) AS day_of_week
FROM {{ ref('messages') }} AS messages
INNER JOIN {{ ref('sentiment_features') }} AS sentiment
    ON messages.message_id = sentiment.message_id
INNER JOIN {{ ref('emoji_features') }} AS emoji ON messages.message_id = emoji.message_id
INNER JOIN {{ ref('linguistic_features') }} AS linguistic
    ON messages.message_id = linguistic.message_id

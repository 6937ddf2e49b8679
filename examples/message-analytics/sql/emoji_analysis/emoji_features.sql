/*
description: >-
  Each message's emoji. Their sentiment runs from -1 to 1: the positive less the negative, over all.
kind: streaming_table
ingested_at: _processing_timestamp
*/
WITH extracted AS (
    SELECT
        message_id,
        -- A flag, or a pictograph with its skin tone and whatever is joined to it, is one emoji.
        regexp_extract_all(content, concat(
            '[\\x{1F1E6}-\\x{1F1FF}]{2}|[\\x{2600}-\\x{27BF}\\x{2B50}\\x{1F300}-\\x{1FAFF}]',
            '(?:[\\x{FE0F}\\x{1F3FB}-\\x{1F3FF}]|\\x{200D}.){0,16}'
        ), 0) AS emojis
    FROM STREAM({{ ref('messages') }})
)

SELECT
    message_id,
    emojis,
    size(emojis) AS emoji_count,
    try_divide(
        size(filter(emojis, emoji -> contains('😀😃😄😁😊🙂😍😂🎉👍👏🙌❤✅', left(emoji, 1))))
        - size(filter(emojis, emoji -> contains('😞😟😢😭😠😡😤😩😫🙁👎💔❌', left(emoji, 1)))),
        size(emojis)
    ) AS emoji_sentiment,
    current_timestamp() AS _processing_timestamp
FROM extracted

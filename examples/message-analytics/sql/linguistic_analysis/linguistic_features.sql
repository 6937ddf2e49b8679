/*
description: Each message's words and sentences. Lexical diversity is distinct words over words.
kind: streaming_table
ingested_at: _processing_timestamp
*/
WITH split_up AS (
    SELECT
        message_id,
        regexp_extract_all(lower(content), '[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}\\x27’]*', 0) AS words,
        split(content, '[.!?](\\s|$)') AS sentences
    FROM STREAM({{ ref('messages') }})
)

SELECT
    message_id,
    size(words) AS word_count,
    size(filter(sentences, sentence -> sentence RLIKE '[\\p{L}\\p{N}]')) AS sentence_count,
    try_divide(length(array_join(words, '')), size(words)) AS avg_word_length,
    try_divide(size(array_distinct(words)), size(words)) AS lexical_diversity,
    current_timestamp() AS _processing_timestamp
FROM split_up

- case: a message has a row once all its features are there
  given:
    messages:
      - { message_id: m1, content_length: 9, created_date: "2025-03-03T10:00:00Z" }
      - { message_id: m2 }
    sentiment_features: [{ message_id: m1, sentiment: positive }, { message_id: m2 }]
    emoji_features: [{ message_id: m1, emoji_count: 1 }]
    linguistic_features: [{ message_id: m1, word_count: 2 }, { message_id: m2 }]
  expect:
    - message_id: m1
      content_length: 9
      word_count: 2
      sentiment: positive
      emoji_count: 1
      hour_of_day: 10
      day_of_week: 2

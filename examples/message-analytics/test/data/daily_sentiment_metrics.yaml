- case: a failed prediction counts as a message and in no average
  given:
    sentiment_features:
      - created_date: &monday "2025-03-03T23:59:59Z"
        sentiment: positive
        sentiment_score: 1
        toxicity_score: 0
        entities: [f, e, d, c, b, a, a]
      - { created_date: *monday, sentiment: negative, sentiment_score: 0.25, entities: [f] }
      - { created_date: *monday }
      - { created_date: "2025-03-04T00:00:00Z", sentiment: neutral }
  expect:
    - metric_date: "2025-03-03"
      total_messages: 3
      positive_count: 1
      negative_count: 1
      neutral_count: 0
      avg_sentiment_score: 0.625
      avg_toxicity_score: 0
      top_entities:
        - { entity: f, count: 2 }
        - { entity: a, count: 1 }
        - { entity: b, count: 1 }
        - { entity: c, count: 1 }
        - { entity: d, count: 1 }
    - { metric_date: "2025-03-04", neutral_count: 1, top_entities: [] }

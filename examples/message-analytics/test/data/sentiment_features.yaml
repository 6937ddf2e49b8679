- case: a call that fails keeps its row, and costs no other row its prediction
  given:
    messages:
      - { message_id: m1, content: Great release }
      - { message_id: m2, content: "" }
      - { message_id: m3, content: 'Worried about this "stupid" deadline' }
  expect:
    - message_id: m1
      sentiment: positive
      sentiment_score: 1
      emotion: joy
      entities: [release]
      prediction_error: null
    - message_id: m2
      sentiment: null
      sentiment_score: null
      prediction_error: !any
    - { message_id: m3, sentiment: negative, sentiment_score: 0, toxicity_score: 1 }

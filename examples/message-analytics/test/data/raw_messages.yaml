- case: a row keeps its unknown fields, and gains its file and ingestion time
  given:
    raw_messages.source:
      - { message_id: a, _rescued_data: '{"new":1}', source_file: /Volumes/a.jsonl }
  expect:
    - message_id: a
      _rescued_data: '{"new":1}'
      _source_file: /Volumes/a.jsonl
      _ingestion_timestamp: !any

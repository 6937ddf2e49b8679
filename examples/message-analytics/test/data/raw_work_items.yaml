- case: a row keeps its unknown fields, and gains its file and ingestion time
  given:
    raw_work_items.source:
      - { work_item_id: a, _rescued_data: '{"new":1}', source_file: /Volumes/a.jsonl }
  expect:
    - work_item_id: a
      _rescued_data: '{"new":1}'
      _source_file: /Volumes/a.jsonl
      _ingestion_timestamp: !any

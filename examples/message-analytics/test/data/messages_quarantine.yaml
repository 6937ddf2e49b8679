- case: an invalid message is kept with every reason and its file
  given:
    raw_messages:
      - &valid { message_id: m1, platform: chat, content: Hi, created_date: "2025-03-03T10:00:00Z" }
      - { <<: *valid, message_id: " ", _source_file: /Volumes/a.jsonl }
      - { message_id: m2 }
  expect:
    - { message_id: " ", _source_file: /Volumes/a.jsonl, quarantine_reasons: [valid_message_id] }
    - { message_id: m2, quarantine_reasons: [valid_platform, valid_content, valid_timestamp] }

- case: the key's experiment beats the payload's, and every file is kept
  given:
    raw_large_data.source:
      - source_file: s3://large/large-iot/e1/a.json
        source_modified_at: "2025-03-01T10:01:00Z"
        content: !json
          experiment_id: other
          timestamp: 1740823200000
          device_id: d1
          device_battery: low
          protocol_id: p1
          sample: "[1]"
          macros: [{ id: m1 }]
      - source_file: s3://large/b.json
        content: '{"experiment_id": "e2", "colour": "green"}'
      - source_file: s3://large/c.json
        content: !json { experiment_id: !repeat [too long for a folder's name, 20] }
      - { source_file: s3://large/large-iot/e1/d.json, content: "<html>" }
  expect:
    - source_file: s3://large/large-iot/e1/a.json
      source_modified_at: "2025-03-01T10:01:00Z"
      experiment_id: e1
      timestamp: "2025-03-01T10:00:00Z"
      device_id: d1
      device_battery: null
      protocol_id: p1
      sample: "[1]"
      macros: [{ id: m1, name: null, filename: null }]
      ingestion_timestamp: !any
      record_error: null
    - { experiment_id: e2, payload: '{"experiment_id": "e2", "colour": "green"}' }
    - { source_file: s3://large/c.json, experiment_id: null, record_error: null }
    - { experiment_id: e1, payload: "<html>", record_error: The record is not one JSON object. }

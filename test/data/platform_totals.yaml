- case: only rows timed between 2000 and now count, and volume is in bytes
  given:
    clean_data:
      - { experiment_id: e1, device_id: d1, timestamp: "2000-01-01T00:00:00Z", sample: "[1]" }
      - { experiment_id: e1, device_id: d2, timestamp: "2024-01-01T00:00:00Z", sample: '"é"' }
      - { experiment_id: e2, device_id: d1, timestamp: "2025-01-01T00:00:00Z" }
      - { experiment_id: e2, timestamp: "2024-06-01T00:00:00Z" }
      - { experiment_id: e3, device_id: d3, timestamp: "1999-12-31T23:59:59Z", sample: "{}" }
      - { experiment_id: e4, device_id: d4, timestamp: "2999-01-01T00:00:00Z", sample: "{}" }
    experiment_macro_data:
      - { timestamp: "2024-01-01T00:00:00Z" }
      - { timestamp: "2024-01-01T00:00:00Z", macro_error: It failed. }
      - { timestamp: "1970-01-01T00:00:00Z" }
    experiment_uploaded_data: [{ uploaded_at: null, $times: 3 }]
  expect:
    - total_measurements: 4
      total_volume_bytes: 7
      devices_all_time: 2
      experiments_with_data: 2
      first_measurement_at: "2000-01-01T00:00:00Z"
      last_measurement_at: "2025-01-01T00:00:00Z"
      total_macro_executions: 2
      total_uploaded_rows: 3
      computed_at: !any

- case: an empty platform has one row of zeros
  given: { experiment_uploaded_data: [] }
  expect:
    - total_measurements: 0
      total_volume_bytes: 0
      first_measurement_at: null
      total_macro_executions: 0
      total_uploaded_rows: 0

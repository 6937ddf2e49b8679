- case: a day with any activity has a row, with zeros for the rest
  given:
    clean_data:
      - &first { date: "2025-01-02", timestamp: "2025-01-02T12:00:00Z" }
      - { <<: *first, experiment_id: e1, device_id: d1, sample: "[1]", $times: 2 }
      - { <<: *first, experiment_id: e2, device_id: d1, skip_macro_processing: true }
      - { date: "2025-01-09", timestamp: "2025-01-09T00:00:00Z", skip_macro_processing: false }
      - { date: "1970-01-01", timestamp: "1970-01-01T00:00:00Z" }
    experiment_macro_data:
      - { <<: *first, $times: 3 }
      - { date: "2025-01-03", timestamp: "2025-01-03T00:00:00Z" }
      - { date: "2999-01-01", timestamp: "2999-01-01T00:00:00Z" }
    experiment_uploaded_data:
      - { uploaded_at: "2025-01-01T23:59:59Z", $times: 2 }
      - { uploaded_at: "2025-01-03T00:00:00Z" }
      - { uploaded_at: null }
  expect:
    - date: "2025-01-01"
      measurements: 0
      live_measurements: 0
      imported_measurements: 0
      active_devices: 0
      active_experiments: 0
      macro_executions: 0
      uploaded_rows: 2
      volume_bytes: 0
      cumulative_measurements: 0
    - date: "2025-01-02"
      measurements: 4
      live_measurements: 3
      imported_measurements: 1
      active_devices: 1
      active_experiments: 2
      macro_executions: 3
      uploaded_rows: 0
      volume_bytes: 6
      cumulative_measurements: 4
    - { date: "2025-01-03", macro_executions: 1, uploaded_rows: 1, cumulative_measurements: 4 }
    - { date: "2025-01-09", live_measurements: 1, volume_bytes: 0, cumulative_measurements: 5 }

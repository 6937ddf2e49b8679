- case: measurements and distinct devices per experiment and day
  given:
    clean_data:
      - &day { date: "2025-01-01", timestamp: "2025-01-01T12:00:00Z", experiment_id: e1 }
      - { <<: *day, device_id: d1, $times: 2 }
      - { <<: *day, experiment_id: e2, device_id: d1 }
      - { date: "2025-01-02", timestamp: "2025-01-02T00:00:00Z", experiment_id: e1 }
      - { date: "2999-01-01", timestamp: "2999-01-01T00:00:00Z", experiment_id: e1 }
  expect:
    - { date: "2025-01-01", experiment_id: e1, measurements: 3, active_devices: 1 }
    - { date: "2025-01-01", experiment_id: e2, measurements: 1, active_devices: 1 }
    - { date: "2025-01-02", experiment_id: e1, measurements: 1, active_devices: 0 }

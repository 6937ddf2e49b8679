- case: a client's family counts once however many experiments it is in
  given:
    clean_data:
      - { client_id: c1, device_id: d1, timestamp: !sql now() - INTERVAL 6 DAYS, $times: 2 }
      - { client_id: c2, device_id: d2, timestamp: !sql now() - INTERVAL 8 DAYS }
      - { client_id: c1, device_id: d3, timestamp: "2999-01-01T00:00:00Z" }
      - { client_id: unregistered, device_id: d4, timestamp: "2024-01-01T00:00:00Z" }
      - { client_id: null, device_id: c1, timestamp: "2024-02-01T00:00:00Z" }
    experiment_devices:
      - { experiment_id: e1, client_id: c1, device: { device_type: multispeq } }
      - { experiment_id: e2, client_id: c1, device: { device_type: multispeq } }
      - { experiment_id: e1, client_id: c2, device: { device_type: multispeq } }
      - { experiment_id: e1, client_id: unregistered, device: { device_type: null } }
      - { experiment_id: e1, client_id: silent, device: { device_type: ambit } }
  expect:
    - { family: multispeq, total_measurements: 3, devices_all_time: 2, devices_active_7d: 1 }
    - family: unattributed
      total_measurements: 2
      devices_all_time: 2
      devices_active_7d: 0
      last_measurement_at: "2024-02-01T00:00:00Z"

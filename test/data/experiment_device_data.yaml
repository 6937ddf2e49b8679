- case: a device joins the registry by experiment and client, never by the id that it reports
  given:
    latest_experiment_device:
      - experiment_id: e1
        device_id: d1
        client_id: c1
        device_firmware: "1.0"
        device_name: Leaf meter
        device_version: "2"
        device_battery: 80
        processed_timestamp: "2025-03-01T10:00:00Z"
      - { experiment_id: e1, device_id: c1 }
      - { experiment_id: e2, device_id: d1, client_id: c1 }
    experiment_devices:
      - { experiment_id: e1, client_id: c1, device: { id: i1, device_type: multispeq } }
      - { experiment_id: e1, client_id: c2, device: { id: i2 } }
  expect:
    - id: !sql xxhash64('e1', 'd1', '1.0') & 9223372036854775807
      experiment_id: e1
      device_id: d1
      client_id: c1
      device_firmware: "1.0"
      device_name: Leaf meter
      device_version: "2"
      device_battery: 80
      processed_timestamp: "2025-03-01T10:00:00Z"
      device: { id: i1, device_type: multispeq }
    - { experiment_id: e1, device_id: c1, device: null }
    - { experiment_id: e2, device: null }

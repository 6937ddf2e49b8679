- case: measurements are counted per device and firmware, with nulls matching nulls
  given:
    experiment_device_data:
      - id: 1
        experiment_id: e1
        device_id: d1
        device_firmware: "1"
        client_id: c1
        device_name: Probe
        device_version: "2"
        device_battery: 3.5
        device: { id: i1 }
      - { id: 2, experiment_id: e1, device_id: d1, device_firmware: null }
      - { id: 3, experiment_id: e1, device_id: d1, device_firmware: "" }
      - { id: 4, experiment_id: e1 }
      - { id: 5, experiment_id: e2, device_id: d1, device_firmware: "1" }
    clean_data:
      - { experiment_id: e1, device_id: d1, device_firmware: "1", $times: 4 }
      - { experiment_id: e1, device_id: d1, $times: 3 }
      - { experiment_id: e1, device_id: d1, device_firmware: "", $times: 2 }
      - { experiment_id: e1 }
      - { experiment_id: e1, device_id: unlisted }
  expect:
    - id: 1
      client_id: c1
      device_name: Probe
      device_version: "2"
      device_battery: 3.5
      total_measurements: 4
      device: { id: i1 }
    - { id: 2, total_measurements: 3 }
    - { id: 3, total_measurements: 2 }
    - { id: 4, total_measurements: 1 }
    - { id: 5, total_measurements: 0 }

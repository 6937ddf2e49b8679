- case: the newest measurement of each device and firmware wins, unless its clock runs far ahead
  given:
    clean_data:
      - &newest
        id: 5
        experiment_id: e1
        device_id: d1
        device_firmware: "1.0"
        device_name: Leaf meter
        device_version: "2"
        device_battery: 80
        client_id: c1
        timestamp: "2025-03-02T00:00:00Z"
        processed_timestamp: "2025-03-02T00:00:00Z"
      - { <<: *newest, id: 4, device_battery: 81 }
      - { <<: *newest, id: 6, device_battery: 99, timestamp: "2099-01-01T00:00:00Z" }
      - { <<: *newest, id: 7, device_firmware: "" }
      - { <<: *newest, id: 8, device_firmware: null }
      - { <<: *newest, id: 9, device_id: null, device_firmware: null }
  then:
    - clean_data:
        - <<: *newest
          id: 10
          device_battery: 90
          timestamp: "2025-03-01T00:00:00Z"
          processed_timestamp: "2025-03-03T00:00:00Z"
        - { <<: *newest, id: 11, device_firmware: "", device_battery: null }
  expect:
    - experiment_id: e1
      device_key: '{"device_id":"d1","device_firmware":"1.0"}'
      device_id: d1
      device_firmware: "1.0"
      device_name: Leaf meter
      device_version: "2"
      device_battery: 80
      client_id: c1
      processed_timestamp: "2025-03-02T00:00:00Z"
    - { device_key: '{"device_id":"d1","device_firmware":""}', device_battery: null }
    - { device_key: '{"device_id":"d1"}' }
    - { device_key: "{}" }

- case: a measurement counts for its protocol and workbook version, a result for its macro
  given:
    clean_data:
      - &day { date: "2025-01-01", timestamp: "2025-01-01T12:00:00Z" }
      - { <<: *day, protocol_id: same, workbook_version_id: v1, $times: 2 }
      - { <<: *day, protocol_id: same }
      - { date: "2025-01-02", timestamp: "2025-01-02T00:00:00Z", protocol_id: same }
      - { date: "1970-01-01", timestamp: "1970-01-01T00:00:00Z", protocol_id: same }
    experiment_macro_data:
      - { <<: *day, macro_id: same, workbook_version_id: v1, $times: 4 }
      - *day
      - { date: "2999-01-01", timestamp: "2999-01-01T00:00:00Z", macro_id: same }
  expect:
    - { date: "2025-01-01", resource_type: protocol, resource_id: same, measurements: 3 }
    - { date: "2025-01-01", resource_type: workbook_version, resource_id: v1, measurements: 2 }
    - { date: "2025-01-01", resource_type: macro, resource_id: same, measurements: 4 }
    - { date: "2025-01-02", resource_type: protocol, resource_id: same, measurements: 1 }

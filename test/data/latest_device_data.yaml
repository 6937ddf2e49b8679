- case: a measurement that arrives late does not turn a client's time back
  given:
    clean_data:
      - { id: 1, client_id: c1, timestamp: "2025-03-02T00:00:00Z" }
      - { id: 2, client_id: c1, timestamp: "2025-03-01T00:00:00Z" }
      - { id: 3, client_id: c2, timestamp: "2025-03-01T00:00:00Z" }
      - { id: 4, timestamp: "2025-03-01T00:00:00Z" }
  then:
    - clean_data:
        - { id: 5, client_id: c1, timestamp: "2024-03-01T00:00:00Z" }
        - { id: 6, client_id: c2, timestamp: "2025-03-03T00:00:00Z" }
  expect:
    - { client_id: c1, last_data_at: "2025-03-02T00:00:00Z" }
    - { client_id: c2, last_data_at: "2025-03-03T00:00:00Z" }

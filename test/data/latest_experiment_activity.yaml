- case: the newest processing time stays, in whatever order the rows come
  given:
    clean_data:
      - { id: 1, experiment_id: e1, processed_timestamp: "2025-03-02T00:00:00Z" }
      - { id: 2, experiment_id: e1, processed_timestamp: "2025-03-02T00:00:00Z" }
      - { id: 3, experiment_id: e2, processed_timestamp: "2025-03-02T00:00:00Z" }
  then:
    - clean_data:
        - { id: 4, experiment_id: e1, processed_timestamp: "2025-03-01T00:00:00Z" }
        - { id: 5, experiment_id: e2, processed_timestamp: "2025-03-03T00:00:00Z" }
  expect:
    - { experiment_id: e1, latest_processed_timestamp: "2025-03-02T00:00:00Z" }
    - { experiment_id: e2, latest_processed_timestamp: "2025-03-03T00:00:00Z" }

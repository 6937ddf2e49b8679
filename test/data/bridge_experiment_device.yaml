- case: each pair is held once, and a row with no client adds none
  given:
    clean_data:
      - { id: 1, experiment_id: e1, client_id: c1, processed_timestamp: &at "2025-03-01T10:00:00Z" }
      - { id: 2, experiment_id: e1, client_id: c1, processed_timestamp: *at }
      - { id: 3, experiment_id: e1, processed_timestamp: *at }
  then:
    - clean_data:
        - { id: 4, experiment_id: e1, client_id: c1, processed_timestamp: *at }
        - { id: 5, experiment_id: e2, client_id: c1, processed_timestamp: *at }
  expect:
    - { experiment_id: e1, client_id: c1 }
    - { experiment_id: e2, client_id: c1 }

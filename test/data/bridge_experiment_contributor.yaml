- case: those who measured and those who uploaded are each held once
  given:
    clean_data:
      - { id: 1, experiment_id: e1, user_id: both, processed_timestamp: &at "2025-03-01T10:00:00Z" }
      - { id: 2, experiment_id: e1, user_id: both, processed_timestamp: *at }
      - { id: 3, experiment_id: e2, user_id: measured, processed_timestamp: *at }
      - { id: 4, experiment_id: e1, processed_timestamp: *at }
    experiment_uploaded_data:
      - { id: 5, experiment_id: e1, created_by: both, uploaded_at: *at }
      - { id: 6, experiment_id: e1, created_by: undated }
      - { id: 7, experiment_id: e1, uploaded_at: *at }
      - { id: 8, created_by: nowhere, uploaded_at: *at }
  expect:
    - { experiment_id: e1, user_id: both }
    - { experiment_id: e2, user_id: measured }
    - { experiment_id: e1, user_id: undated }

- case: an experiment is fresh for sixty minutes
  given:
    latest_experiment_activity:
      - experiment_id: e1
        latest_processed_timestamp: !sql current_timestamp() - INTERVAL 50 MINUTES
      - experiment_id: e2
        latest_processed_timestamp: !sql current_timestamp() - INTERVAL 61 MINUTES
      - { experiment_id: e3, latest_processed_timestamp: "2025-03-01T10:00:00Z" }
  expect:
    - { experiment_id: e1, status: fresh, status_updated_at: !any  }
    - { experiment_id: e2, status: stale }
    - { experiment_id: e3, status: stale, latest_processed_timestamp: "2025-03-01T10:00:00Z" }

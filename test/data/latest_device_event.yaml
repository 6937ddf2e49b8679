- case: the newest event wins; in a tie the later connection, and then its end
  given:
    clean_device_lifecycle_events:
      - { client_id: late, event_type: connected, event_timestamp: &at "2025-03-02T00:00:00Z" }
      - { client_id: back, event_type: connected, event_timestamp: *at, version_number: 2 }
      - { client_id: brief, event_type: disconnected, event_timestamp: *at, version_number: 1 }
  then:
    - clean_device_lifecycle_events:
        - { client_id: late, event_type: disconnected, event_timestamp: "2025-03-01T00:00:00Z" }
        - { client_id: back, event_type: disconnected, event_timestamp: *at, version_number: 1 }
        - { client_id: brief, event_type: connected, event_timestamp: *at, version_number: 1 }
  expect:
    - { client_id: late, last_event_type: connected, last_event_at: *at }
    - { client_id: back, last_event_type: connected }
    - { client_id: brief, last_event_type: disconnected }

- case: a client is listed whether it has sent data, connected or both
  given:
    latest_device_data:
      - { client_id: both, last_data_at: &measured "2025-03-01T10:00:00Z" }
      - { client_id: data, last_data_at: *measured }
    latest_device_event:
      - {
          client_id: both,
          last_event_type: disconnected,
          last_event_at: &at "2025-03-02T10:00:00Z",
        }
      - { client_id: event, last_event_type: connected, last_event_at: *at }
  expect:
    - {
        client_id: both,
        last_data_at: *measured,
        last_event_type: disconnected,
        last_event_at: *at,
      }
    - { client_id: data, last_data_at: *measured, last_event_type: null, last_event_at: null }
    - { client_id: event, last_data_at: null, last_event_type: connected, last_event_at: *at }

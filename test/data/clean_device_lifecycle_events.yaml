- case: repeats are dropped, in one batch or two, and a year-old event is not
  given:
    raw_device_lifecycle_events:
      - &lost
        clientId: c1
        timestamp: 1740823200123
        eventType: disconnected
        sessionIdentifier: s1
        disconnectReason: CONNECTION_LOST
        ingestion_timestamp: "2025-03-01T10:05:00Z"
      - *lost
      - { clientId: c1, timestamp: 1740823200123, eventType: connected, sessionIdentifier: s1 }
      - { clientId: c1, timestamp: 1740823200123, eventType: subscribed }
  then:
    - raw_device_lifecycle_events:
        - *lost
        - { clientId: c1, timestamp: 1740823200123, eventType: connected, sessionIdentifier: s2 }
        - { clientId: c2, timestamp: 1709287200000, eventType: connected }
  expect:
    - client_id: c1
      event_type: disconnected
      event_timestamp: "2025-03-01T10:00:00.123Z"
      session_identifier: s1
      disconnect_reason: CONNECTION_LOST
      ingestion_timestamp: "2025-03-01T10:05:00Z"
    - { client_id: c1, event_type: connected, session_identifier: s1 }
    - { client_id: c1, event_type: connected, session_identifier: s2 }
    - { client_id: c2, event_timestamp: "2024-03-01T10:00:00Z" }

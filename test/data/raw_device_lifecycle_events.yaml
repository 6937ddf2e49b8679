- case: each file is one event, however it is laid out
  given:
    raw_device_lifecycle_events.source:
      - source_file: s3://archive/device-lifecycle-events/2025/03/01/a.json
        content: !json
          clientId: c1
          timestamp: 1740823200123
          eventType: disconnected
          sessionIdentifier: s1
          principalIdentifier: p1
          disconnectReason: CONNECTION_LOST
          versionNumber: 4
          topic: $aws/events/presence/disconnected/c1
      - content: &spread |
          {
            "clientId": "c2",
            "timestamp": "noon",
            "ipAddress": "192.0.2.1"
          }
      - { content: "{" }
  expect:
    - clientId: c1
      timestamp: 1740823200123
      eventType: disconnected
      sessionIdentifier: s1
      principalIdentifier: p1
      disconnectReason: CONNECTION_LOST
      versionNumber: 4
      topic: $aws/events/presence/disconnected/c1
      ingestion_timestamp: !any
      source_file: s3://archive/device-lifecycle-events/2025/03/01/a.json
    - { clientId: c2, timestamp: null, record_error: null, payload: *spread }
    - { clientId: null, record_error: The record is not one JSON object., payload: "{" }

- case: an event that silver cannot take says why, and which file it is
  given:
    raw_device_lifecycle_events:
      - { source_file: good, clientId: c1, timestamp: 1, eventType: connected }
      - { source_file: no client, timestamp: 1, eventType: connected }
      - { source_file: no time, clientId: c1, eventType: connected }
      - {
          source_file: overflow,
          clientId: c1,
          timestamp: 9223372036854775807,
          eventType: connected,
        }
      - { source_file: far off, clientId: c1, timestamp: 1740823200123000, eventType: connected }
      - { source_file: other type, clientId: c1, timestamp: 1, eventType: subscribed }
      - { source_file: unreadable, record_error: The record is empty. }
  expect:
    - { source_file: no client, quarantine_reasons: [valid_client_id] }
    - { source_file: no time, quarantine_reasons: [valid_event_timestamp] }
    - { source_file: overflow, quarantine_reasons: [valid_event_timestamp] }
    - { source_file: far off, quarantine_reasons: [valid_event_timestamp] }
    - { source_file: other type, quarantine_reasons: [valid_event_type] }
    - source_file: unreadable
      record_error: The record is empty.
      quarantine_reasons:
        [readable_record, valid_client_id, valid_event_timestamp, valid_event_type]

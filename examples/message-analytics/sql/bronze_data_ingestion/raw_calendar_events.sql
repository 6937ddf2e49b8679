/*
description: Meetings and other calendar events, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_calendar_events
  format: json
  columns:
    event_id: STRING
    tenant_id: STRING
    event_type: STRING
    starts_at: TIMESTAMP
    ends_at: TIMESTAMP
    is_recurring: BOOLEAN
    updated_at: TIMESTAMP
*/
{% include 'fragments/landed_rows.sql' %}

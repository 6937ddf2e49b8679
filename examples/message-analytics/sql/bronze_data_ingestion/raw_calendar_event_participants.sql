/*
description: Each calendar event's participants, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_calendar_event_participants
  format: json
  columns:
    event_id: STRING
    user_id: STRING
    role: STRING
*/
{% include 'fragments/landed_rows.sql' %}

/*
description: Each message's senders and recipients, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_message_participants
  format: json
  columns:
    message_id: STRING
    user_id: STRING
    role: STRING
*/
{% include 'fragments/landed_rows.sql' %}

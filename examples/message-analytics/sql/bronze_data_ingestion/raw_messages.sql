/*
description: Emails, chat messages and comments, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_messages
  format: json
  columns:
    message_id: STRING
    platform: STRING
    content: STRING
    author_id: STRING
    tenant_id: STRING
    created_date: TIMESTAMP
    metadata: STRING
*/
{% include 'fragments/landed_rows.sql' %}

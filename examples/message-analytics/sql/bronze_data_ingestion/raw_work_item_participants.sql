/*
description: Each work item's assigners, assignees and watchers, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_work_item_participants
  format: json
  columns:
    work_item_id: STRING
    user_id: STRING
    role: STRING
*/
{% include 'fragments/landed_rows.sql' %}

/*
description: Each work item's changes of state, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_work_item_state_changes
  format: json
  columns:
    work_item_id: STRING
    state: STRING
    changed_at: TIMESTAMP
*/
{% include 'fragments/landed_rows.sql' %}

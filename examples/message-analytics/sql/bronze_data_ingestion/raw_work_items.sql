/*
description: Tickets and other work items, as they arrived.
kind: streaming_table
ingested_at: _ingestion_timestamp
source:
  type: files
  volume: landing
  path: raw_work_items
  format: json
  columns:
    work_item_id: STRING
    tenant_id: STRING
    item_type: STRING
    priority: STRING
    created_date: TIMESTAMP
*/
{% include 'fragments/landed_rows.sql' %}

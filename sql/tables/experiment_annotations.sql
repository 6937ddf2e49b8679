/*
description: Comments and flags that people add to rows. The backend writes it.
kind: table
columns:
  id: STRING
  experiment_id: STRING
  user_id: STRING
  user_name: STRING
  table_name: STRING
  row_id: STRING
  type: STRING
  content_text: STRING
  flag_type: STRING
  created_at: TIMESTAMP
  updated_at: TIMESTAMP
*/

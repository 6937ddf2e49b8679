/*
description: One row per dataset upload, with its outcome. The upload job writes it.
kind: table
columns:
  upload_id: STRING
  experiment_id: STRING
  upload_table_id: STRING
  upload_table_name: STRING
  source_kind: STRING
  status: STRING
  file_count: INT
  row_count: INT
  created_by: STRING
  created_at: TIMESTAMP
  completed_at: TIMESTAMP
  error_message: STRING
*/

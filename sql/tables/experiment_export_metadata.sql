/*
description: One row per export, with its file. The export job writes it.
kind: table
columns:
  export_id: STRING
  experiment_id: STRING
  table_name: STRING
  format: STRING
  status: STRING
  file_path: STRING
  row_count: INT
  file_size: INT
  created_by: STRING
  created_at: TIMESTAMP
  completed_at: TIMESTAMP
*/

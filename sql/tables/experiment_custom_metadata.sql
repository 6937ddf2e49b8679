/*
description: Metadata sheets, whose rows are matched to measurements. The backend writes it.
kind: table
columns:
  metadata_id: STRING NOT NULL
  experiment_id: STRING NOT NULL
  metadata: VARIANT
  created_by: STRING NOT NULL
  created_at: TIMESTAMP NOT NULL
  updated_at: TIMESTAMP NOT NULL
*/

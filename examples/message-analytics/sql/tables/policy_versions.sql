/*
description: Versions of the privacy policy.
kind: replica
layer: bronze
replicate: { database: neon_db, table: policy_versions, watermark: updated_at, every_hours: 6 }
keys: [id]
columns:
  id: STRING
  version: STRING
  effective_at: TIMESTAMP
  updated_at: TIMESTAMP
*/

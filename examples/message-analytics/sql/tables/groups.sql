/*
description: Teams and other groups.
kind: replica
layer: bronze
replicate: { database: neon_db, table: groups, watermark: updated_at, every_hours: 2 }
keys: [id]
columns:
  id: STRING
  tenant_id: STRING
  slug: STRING
  updated_at: TIMESTAMP
*/

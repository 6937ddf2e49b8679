/*
description: Customer organisations.
kind: replica
layer: bronze
replicate: { database: neon_db, table: tenants, watermark: updated_at, every_hours: 6 }
keys: [id]
columns:
  id: STRING
  industry: STRING
  region: STRING
  updated_at: TIMESTAMP
*/

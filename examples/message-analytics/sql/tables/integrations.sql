/*
description: The systems that each tenant has connected, without their credentials.
kind: replica
layer: bronze
replicate: { database: neon_db, table: integrations, watermark: updated_at, every_hours: 6 }
keys: [id]
columns:
  id: STRING
  tenant_id: STRING
  provider: STRING
  is_enabled: BOOLEAN
  updated_at: TIMESTAMP
*/

/*
description: Each tenant's plan, without its billing contact.
kind: replica
layer: bronze
replicate: { database: neon_db, table: tenant_subscriptions, watermark: updated_at, every_hours: 6 }
keys: [id]
columns:
  id: STRING
  tenant_id: STRING
  plan: STRING
  status: STRING
  seats: INT
  updated_at: TIMESTAMP
*/

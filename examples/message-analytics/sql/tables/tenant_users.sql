/*
description: The members of each tenant.
kind: replica
layer: bronze
replicate: { database: neon_db, table: tenant_users, watermark: updated_at, every_hours: 2 }
keys: [tenant_id, user_id]
columns:
  tenant_id: STRING
  user_id: STRING
  role: STRING
  updated_at: TIMESTAMP
*/

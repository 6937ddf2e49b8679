/*
description: User accounts, without name or email.
kind: replica
layer: bronze
replicate: { database: neon_db, table: users, watermark: updated_at, every_hours: 2 }
keys: [id]
columns:
  id: STRING
  timezone: STRING
  status: STRING
  updated_at: TIMESTAMP
*/

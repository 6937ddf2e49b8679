/*
description: Who reports to whom.
kind: replica
layer: bronze
replicate: { database: neon_db, table: user_reporting_relationships, watermark: updated_at, every_hours: 6 }
keys: [user_id, manager_id]
columns:
  user_id: STRING
  manager_id: STRING
  updated_at: TIMESTAMP
*/

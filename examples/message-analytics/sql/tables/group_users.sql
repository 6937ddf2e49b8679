/*
description: The members of each group.
kind: replica
layer: bronze
replicate: { database: neon_db, table: group_users, watermark: updated_at, every_hours: 2 }
keys: [group_id, user_id]
columns:
  group_id: STRING
  user_id: STRING
  updated_at: TIMESTAMP
*/

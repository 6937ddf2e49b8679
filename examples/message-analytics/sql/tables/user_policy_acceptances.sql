/*
description: Which policy versions each user has accepted.
kind: replica
layer: bronze
replicate: { database: neon_db, table: user_policy_acceptances, watermark: updated_at, every_hours: 2 }
keys: [user_id, policy_version_id]
columns:
  user_id: STRING
  policy_version_id: STRING
  accepted_at: TIMESTAMP
  updated_at: TIMESTAMP
*/

/*
description: Each user's working hours, in local time, for each day from 0 (Monday) to 6.
kind: replica
layer: bronze
replicate: { database: neon_db, table: user_schedules, watermark: updated_at, every_hours: 6 }
keys: [user_id, weekday]
columns:
  user_id: STRING
  weekday: INT
  starts_at: STRING
  ends_at: STRING
  updated_at: TIMESTAMP
*/

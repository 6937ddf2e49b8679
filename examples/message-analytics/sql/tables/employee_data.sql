/*
description: Each user's job, from the HR system.
kind: replica
layer: bronze
replicate: { database: neon_db, table: employee_data, watermark: updated_at, every_hours: 6 }
keys: [user_id]
columns:
  user_id: STRING
  job_level: STRING
  source_department: STRING
  work_location: STRING
  hired_on: DATE
  updated_at: TIMESTAMP
*/

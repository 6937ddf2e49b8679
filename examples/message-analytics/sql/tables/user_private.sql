/*
description: Demographics and preferences, with the user's consent to their use.
kind: replica
layer: bronze
replicate: { database: neon_db, table: user_private, watermark: updated_at, every_hours: 6 }
keys: [user_id]
columns:
  user_id: STRING
  has_consented: BOOLEAN
  generation: STRING
  communication_directness: STRING
  preferred_tone: STRING
  updated_at: TIMESTAMP
*/

/*
description: Requests to import a project from another platform. The backend and the transfer job write it.
kind: table
columns:
  request_id: STRING
  user_id: STRING
  user_email: STRING
  source_platform: STRING
  project_id_old: STRING
  project_url_old: STRING
  status: STRING
  requested_at: TIMESTAMP
  experiment_id: STRING
  protocol_id: STRING
  macro_id: STRING
  macro_filename: STRING
  macro_name: STRING
  flow_id: STRING
*/

- case: each listed table gets the count, newest time and name of its own rows
  given:
    experiment_table_metadata:
      - { experiment_id: e1, table_type: static, identifier: raw_data, questions_schema: Q }
      - { experiment_id: e1, table_type: static, identifier: device }
      - experiment_id: e1
        table_type: macro
        identifier: same
        macro_schema: M
        questions_schema: Q
        custom_metadata_schema: C
      - { experiment_id: e1, table_type: macro, identifier: null }
      - { experiment_id: e1, table_type: upload, identifier: same, upload_schema: U }
      - { experiment_id: e1, table_type: upload, identifier: undated }
      - { experiment_id: e2, table_type: static, identifier: raw_data }
    experiment_raw_data:
      - { experiment_id: e1, processed_timestamp: &first "2025-01-01T00:00:00Z", $times: 2 }
      - { experiment_id: e1, processed_timestamp: &second "2025-01-02T00:00:00Z" }
      - { experiment_id: unlisted, processed_timestamp: &third "2025-01-03T00:00:00Z" }
    experiment_device_data:
      - { experiment_id: e1, processed_timestamp: *third, $times: 2 }
    experiment_macro_data:
      - { experiment_id: e1, macro_id: same, macro_name: Old, processed_timestamp: *first }
      - { experiment_id: e1, macro_id: same, macro_name: Renamed, processed_timestamp: *third }
      - { experiment_id: e1, macro_id: null, processed_timestamp: *first }
    experiment_uploaded_data:
      - { experiment_id: e1, upload_table_id: same, upload_table_name: Z, uploaded_at: *first }
      - { experiment_id: e1, upload_table_id: same, upload_table_name: B, uploaded_at: *second }
      - { experiment_id: e1, upload_table_id: same, upload_table_name: A, uploaded_at: *second }
      - { experiment_id: e1, upload_table_id: same, upload_table_name: ZZ }
      - { experiment_id: e1, upload_table_id: undated, upload_table_name: Only }
  expect:
    - experiment_id: e1
      identifier: raw_data
      display_name: null
      row_count: 3
      latest_row_at: *second
      questions_schema: Q
      schema_revision: "c998f863acf9f150f61caf52efacf1f8" # MD5 of |Q||
    - identifier: device
      display_name: null
      row_count: 2
      latest_row_at: null
      schema_revision: "2edf2958166561c5c08cd228e53bbcdc" # MD5 of |||
    - table_type: macro
      identifier: same
      display_name: null
      row_count: 2
      latest_row_at: *third
      schema_revision: "9aa7d9559060d221f68555b8ae06f981" # MD5 of M|Q|C|
    - { table_type: macro, identifier: null, row_count: 1, latest_row_at: *first }
    - table_type: upload
      identifier: same
      display_name: B
      row_count: 4
      latest_row_at: *second
      schema_revision: "fd445f6932880e448520eac354b3db3f" # MD5 of |||U
    - { identifier: undated, display_name: Only, row_count: 1, latest_row_at: null }
    - { experiment_id: e2, identifier: raw_data, row_count: 0, latest_row_at: null }

- case: a row's id comes from its upload and its place in it
  given:
    raw_uploaded_data:
      - experiment_id: e1
        upload_table_id: t1
        upload_table_name: Soil
        upload_id: up1
        created_by: u1
        uploaded_at: "2025-03-01T10:00:00Z"
        uploaded_data: { ph: 6.5, Fm: 1, fm: 2 }
        row_index: 0
      - { experiment_id: e1, upload_id: up1, row_index: 5 }
      - { experiment_id: e1, upload_id: up2, row_index: 0 }
  expect:
    - id: !sql abs(xxhash64('up1', 0L))
      experiment_id: e1
      upload_table_id: t1
      upload_table_name: Soil
      upload_id: up1
      created_by: u1
      uploaded_at: "2025-03-01T10:00:00Z"
      uploaded_data: { ph: 6.5, Fm: 1, fm: 2 }
      processed_timestamp: !any
    - { id: !sql "abs(xxhash64('up1', 5L))", uploaded_data: null }
    - { id: !sql "abs(xxhash64('up2', 0L))" }

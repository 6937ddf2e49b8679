- case: an uploaded row has its uploader and annotations, and never custom metadata
  given:
    experiment_uploaded_data:
      - id: 1
        experiment_id: e1
        upload_table_id: t1
        upload_table_name: Soil
        upload_id: up1
        created_by: u1
        uploaded_at: "2025-03-01T00:00:00Z"
        uploaded_data: { ph: 6.5 }
      - { id: 2, experiment_id: e1 }
      - { id: 1, experiment_id: e2, created_by: u1 }
    experiment_contributors:
      - { experiment_id: e1, user_id: u1, user: { id: u1, name: User One } }
    experiment_annotations:
      - { id: b, experiment_id: e1, row_id: "1", flag_type: outlier }
      - { id: a, experiment_id: e1, row_id: "1", content_text: Checked. }
  expect:
    - id: 1
      experiment_id: e1
      upload_table_id: t1
      upload_table_name: Soil
      upload_id: up1
      uploaded_at: "2025-03-01T00:00:00Z"
      uploaded_data: { ph: 6.5 }
      contributor: { id: u1, name: User One }
      annotations:
        - { id: a, rowId: "1", content: { text: Checked. } }
        - { id: b, rowId: "1", content: { flagType: outlier } }
      custom_metadata: null
    - { id: 2, experiment_id: e1, contributor: null, annotations: [], custom_metadata: null }
    - { id: 1, experiment_id: e2, contributor: null, annotations: [], custom_metadata: null }

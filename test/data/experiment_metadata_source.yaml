- case: every sheet is copied as it is
  given:
    experiment_custom_metadata: &sheets
      - &first
        metadata_id: s1
        experiment_id: e1
        metadata: { name: Plots, rows: [{ _id: r1, ph: 6.5 }] }
        created_by: u1
        created_at: "2025-03-01T10:00:00Z"
        updated_at: "2025-03-02T10:00:00Z"
      - { <<: *first, metadata_id: s2, metadata: null }
  expect: *sheets

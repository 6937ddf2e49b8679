- case: decimals of any precision are one shape, and field names are left as they are
  given:
    experiment_uploaded_data:
      - { experiment_id: e1, upload_table_id: t1, uploaded_data: { ph: 6.5 } }
      - { experiment_id: e1, upload_table_id: t1, uploaded_data: { ph: 12.125 } }
      - { experiment_id: e1, upload_table_id: t1, uploaded_data: { ph: 7 } }
      - { experiment_id: e1, upload_table_id: t2, uploaded_data: { "DECIMAL(2,1)": 1.5 } }
      - { experiment_id: e1, upload_table_id: t2, uploaded_data: { "DECIMAL(3,1)": 1.5 } }
      - { experiment_id: e1, upload_table_id: t3, uploaded_data: { "a`D": [0.5], b: 0.25 } }
      - { experiment_id: e1, upload_table_id: t4, uploaded_data: { l: [{ Fm: 1 }, { fm: 2 }] } }
      - { experiment_id: e1, upload_table_id: t5, uploaded_data: { 🌱: 1, ｆ: 2, "": 3 } }
  expect:
    - { upload_table_id: t5, sample: { 🌱: 1, ｆ: 2, "": 3 } }
    - { experiment_id: e1, upload_table_id: t1, schema_key: "OBJECT<ph: DOUBLE>", sample: !any  }
    - { upload_table_id: t1, schema_key: "OBJECT<ph: BIGINT>", sample: { ph: 7 } }
    - { upload_table_id: t2, schema_key: "OBJECT<`DECIMAL(2,1)`: DOUBLE>" }
    - { upload_table_id: t2, schema_key: "OBJECT<`DECIMAL(3,1)`: DOUBLE>" }
    - { upload_table_id: t3, schema_key: "OBJECT<`a``D`: ARRAY<DOUBLE>, b: DOUBLE>" }
    - { upload_table_id: t4, schema_key: "OBJECT<l: ARRAY<OBJECT<Fm: BIGINT, fm: BIGINT>>>" }

- case: each table of an experiment is listed with the merged schemas that apply to it
  given:
    experiment_raw_data_schemas:
      - { experiment_id: e1, sample: { plot: A } }
      - { experiment_id: e1, sample: { soil: clay, plot: null } }
      - { experiment_id: e1 }
      - { experiment_id: e2 }
    latest_experiment_device:
      - { experiment_id: e1, device_id: d1 }
      - { experiment_id: e1, device_id: d2 }
    experiment_macro_data_schemas:
      - &output {
          experiment_id: e1,
          macro_id: m1,
          column_name: macro_output,
          sample: { n: 1, Fm: 1 },
        }
      - { <<: *output, sample: { n: 1.5, fm: a, "DECIMAL(2,1)": 0.5 } }
      - { <<: *output, column_name: questions_data, sample: { plot: A } }
      - { <<: *output, macro_id: failing, sample: null }
      - { <<: *output, macro_id: null, sample: null }
    experiment_uploaded_data_schemas:
      - { experiment_id: e1, upload_table_id: t1, sample: { n: 1, ph: 6.5, note: 1 } }
      - { experiment_id: e1, upload_table_id: t1, sample: { note: dry } }
      - { experiment_id: e3, upload_table_id: raw_data, sample: !sql parse_json('null') }
    experiment_metadata_source:
      - experiment_id: e1
        metadata: { identifierColumnId: plot, rows: [{ _id: r1, plot: A, ph: 6.5 }, junk] }
      - experiment_id: e1
        metadata: { identifierColumnId: device, rows: [{ _id: r1, device: d1, owner: lab }] }
      - { experiment_id: e2, metadata: { rows: none } }
      - { experiment_id: e2, metadata: [1] }
      - { experiment_id: e3, metadata: { rows: [{ a: 1 }] } }
  expect:
    - experiment_id: e1
      identifier: raw_data
      table_type: static
      macro_schema: null
      questions_schema: "OBJECT<plot: STRING, soil: STRING>"
      custom_metadata_schema: &sheets "OBJECT<owner: STRING, ph: DECIMAL(2,1)>"
      upload_schema: null
    - experiment_id: e1
      identifier: device
      table_type: static
      macro_schema: null
      questions_schema: null
      custom_metadata_schema: null
      upload_schema: null
    - experiment_id: e1
      identifier: m1
      table_type: macro
      macro_schema: "OBJECT<`DECIMAL(2,1)`: DOUBLE, Fm: BIGINT, fm: STRING, n: DOUBLE>"
      questions_schema: "OBJECT<plot: STRING>"
      custom_metadata_schema: *sheets
      upload_schema: null
    - { identifier: failing, table_type: macro, macro_schema: null, questions_schema: null }
    - experiment_id: e1
      identifier: t1
      table_type: upload
      questions_schema: null
      custom_metadata_schema: null
      upload_schema: "OBJECT<n: BIGINT, note: VARIANT, ph: DOUBLE>"
    - {
        experiment_id: e2,
        identifier: raw_data,
        questions_schema: null,
        custom_metadata_schema: null,
      }
    - { experiment_id: e3, table_type: upload, upload_schema: null, custom_metadata_schema: null }

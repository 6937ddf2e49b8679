- case: an experiment keeps the first sample of each shape
  given:
    experiment_raw_data:
      - { experiment_id: e1, questions_data: { plot: A } }
      - { experiment_id: e1 }
      - { experiment_id: e1 }
      - { experiment_id: e2, questions_data: { plot: C } }
  then:
    - experiment_raw_data:
        - { experiment_id: e1, questions_data: { plot: B } }
        - { experiment_id: e1, questions_data: { plot: B, soil: null } }
  expect:
    - { experiment_id: e1, schema_key: "OBJECT<plot: STRING>", sample: { plot: A } }
    - { experiment_id: e1, schema_key: "OBJECT<plot: STRING, soil: VOID>" }
    - { experiment_id: e1, schema_key: "", sample: null }
    - { experiment_id: e2, schema_key: "OBJECT<plot: STRING>", sample: { plot: C } }

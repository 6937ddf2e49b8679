- case: a macro's outputs and answers are sampled apart, under its id whatever its name
  given:
    experiment_macro_data:
      - experiment_id: e1
        macro_id: m1
        macro_name: Light
        macro_output: { Phi2: 0.5 }
        questions_data: { plot: A }
      - { experiment_id: e1, macro_id: m2, macro_error: It failed. }
  then:
    - experiment_macro_data:
        - { experiment_id: e1, macro_id: m1, macro_name: Renamed, macro_output: { Phi2: 0.625 } }
  expect:
    - experiment_id: e1
      macro_id: m1
      column_name: macro_output
      schema_key: "OBJECT<Phi2: DOUBLE>"
      sample: { Phi2: 0.5 }
    - { macro_id: m1, column_name: questions_data, schema_key: "OBJECT<plot: STRING>" }
    - { macro_id: m1, column_name: questions_data, schema_key: "", sample: null }
    - { macro_id: m2, column_name: macro_output, schema_key: "", sample: null }
    - { macro_id: m2, column_name: questions_data, schema_key: "" }

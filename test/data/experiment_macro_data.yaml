- case: each entry of a measurement's macros has an output, or an error that is its own
  given:
    experiment_raw_data:
      - id: 1
        experiment_id: e1
        device_id: d1
        client_id: c1
        device_name: Leaf meter
        timestamp: "2025-03-01T10:00:00Z"
        timezone: UTC
        user_id: u1
        latitude: 1.5
        longitude: 2.5
        workbook_run_id: run-1
        processed_timestamp: "2025-03-02T00:00:00Z"
        date: "2025-03-01"
        questions_data: { plot: A }
        annotations: [{ id: a1 }]
        data: [{ set: [{ label: PAM, data_raw: [1200, 3000, 1300], light_intensity: 800 }] }]
        macros:
          - { id: 11111111-1111-4111-8111-111111111111, name: Light, filename: light.js }
          - { id: 22222222-2222-4222-8222-222222222222, filename: spad.js }
          - { id: 99999999-9999-4999-8999-999999999999, filename: gone.js }
          - { id: light-v1, filename: legacy.js }
          - { filename: nameless.js }
      - id: 2
        experiment_id: e1
        macros: &echo [{ id: eeeeeeee-eeee-4eee-8eee-eeeeeeeeeeee, filename: echo.js }]
        data: !sql >-
          parse_json('{"leaf": "Blätter 葉 🌱", "n": 1.0, "Fm": 1, "fm": 2}')
        workbook_version_id: &version 77777777-7777-4777-8777-777777777777
        macro_context: '{"gain": 1.0, "site": "Zürich"}'
      - id: 3
        experiment_id: e1
        data: [{ first: true }, { first: false }]
        macros:
          - { id: EEEEEEEE-EEEE-4EEE-8EEE-EEEEEEEEEEEE, filename: echo.js }
          - { id: EEEEEEEE-EEEE-4EEE-8EEE-EEEEEEEEEEEE, filename: echo.js }
      - { id: 4, macros: *echo, data: {} }
      - { id: 5, macros: *echo, data: { n: 5 }, workbook_version_id: "", macro_context: "" }
      - { id: 6, macros: *echo, data: { n: 6 }, macro_context: not JSON }
      - { id: 7, macros: *echo, data: { n: 7 }, workbook_version_id: latest }
      - { id: 8, macros: *echo, data: [] }
      - { id: 9, macros: *echo, data: 42 }
      - { id: 10, macros: *echo }
      - id: 11
        macros: *echo
        data: { n: 11 }
        macro_context: !join [!repeat ['{"a":', 70], "1", !repeat ["}", 70]]
      - id: 12
        macros: [{ id: "4711" }]
        data: { n: 12 }
        output_data: { Phi2: 0.25 }
        skip_macro_processing: true
      - { id: 13, macros: [], data: { n: 13 } }
  expect:
    - experiment_id: e1
      id: !sql xxhash64('e1', 1L, 'light.js') & 9223372036854775807
      raw_id: 1
      device_id: d1
      client_id: c1
      device_name: Leaf meter
      timestamp: "2025-03-01T10:00:00Z"
      timezone: UTC
      user_id: u1
      latitude: 1.5
      longitude: 2.5
      macro_id: 11111111-1111-4111-8111-111111111111
      macro_name: Light
      macro_filename: light.js
      workbook_run_id: run-1
      macro_output: { Fs: 1200, FmPrime: 3000, Phi2: 0.6, LEF: 216 }
      macro_error: null
      processed_timestamp: "2025-03-02T00:00:00Z"
      date: "2025-03-01"
      questions_data: { plot: A }
      annotations: [{ id: a1 }]
    - macro_filename: spad.js
      macro_output: null
      macro_error: The sample has no usable SPAD reading
    - macro_filename: gone.js
      macro_error: "Macro not found: 99999999-9999-4999-8999-999999999999"
    - {
        macro_id: light-v1,
        macro_output: null,
        macro_error: "The macro id is not a UUID: light-v1",
      }
    - { macro_filename: nameless.js, macro_error: "The macro id is not a UUID: null" }
    - raw_id: 2
      workbook_version_id: *version
      macro_output:
        leaf: Blätter 葉 🌱
        n: 1
        Fm: 1
        fm: 2
        context: { gain: 1, site: Zürich }
        workbook_version_id: *version
    - id: !sql xxhash64('e1', 3L, 'echo.js') & 9223372036854775807
      macro_output: { first: true }
    - id: !sql xxhash64('e1', 3L, 'echo.js', 1) & 9223372036854775807
      macro_output: { first: true }
    - { raw_id: 4, macro_output: null, macro_error: null }
    - { raw_id: 5, macro_output: { n: 5 }, macro_error: null }
    - { raw_id: 6, macro_output: null, macro_error: !any  }
    - { raw_id: 7, macro_output: null, macro_error: !any  }
    - { raw_id: 8, macro_output: null, macro_error: The sample is empty }
    - raw_id: 9
      macro_error: The data of the measurement is neither an object nor an array.
    - { raw_id: 10, macro_error: The measurement has no data that can be read as JSON. }
    - { raw_id: 11, macro_output: null, macro_error: The output nests too deeply. }
    - { raw_id: 12, macro_id: "4711", macro_output: { Phi2: 0.25 }, macro_error: null }

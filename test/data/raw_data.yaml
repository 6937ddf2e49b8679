- case: a record keeps its provenance and bytes, and a wrong field costs only itself
  given:
    raw_data.source:
      - partitionKey: key-1
        shardId: shardId-000000000000
        sequenceNumber: "4959"
        approximateArrivalTimestamp: "2025-03-01T10:00:05Z"
        data: !json
          topic: experiment/data_ingest/v1/e1/multispeq/v2/s1
          client_id: multispeq_01
          _client_id: r1
          timestamp: "2025-03-01T10:00:00.250Z"
          timezone: Europe/Amsterdam
          sample: '{"a": 1.50}'
          _sample_encoding: none
          output: '{"b": 2}'
          device_id: d1
          device_name: Blattgerät 葉
          device_version: "2"
          device_firmware: "2.3"
          device_battery: 3.7
          user_id: u1
          protocol_id: questions
          workbook_run_id: run-1
          workbook_version_id: version-1
          macro_context: '{"k": 1}'
          macros: [{ id: m1, name: Light, filename: light.js }]
          questions: [{ question_label: Plot, question_text: "Which?", question_answer: A }]
          annotations:
            - { type: flag, content: { flagType: outlier }, createdAt: "2025-03-01T11:00:00+01:00" }
          latitude: 51.5
          longitude: -5
      - sequenceNumber: unknown field
        data: '{"device_id": "d", "colour": "green"}'
      - sequenceNumber: wrong types
        data: !json
          device_id: 17
          device_battery: full
          latitude: "51.5"
          longitude: "NaN"
          user_id: u1
          macros: none
          questions: [7, { question_label: n, question_answer: 12 }]
          annotations: [oops, { type: comment, content: oops, createdAt: soon }]
          timezone: UTC
      - sequenceNumber: inline sample
        data: '{"sample": [{"a": 2.0, "b": NaN, "c": "NaN"}], "device_battery": -Infinity}'
      - sequenceNumber: duplicate keys
        data: '{"device_id": "first", "device_id": "last", "Device_ID": "other"}'
      - sequenceNumber: as an editor saves it
        data: "\uFEFF{\r\n\t\"device_id\": \"d\"\r\n}\r\n"
  expect:
    - experiment_id: e1
      client_id: multispeq_01
      workbook_version_id: version-1
      macro_context: '{"k": 1}'
      parsed_data:
        topic: experiment/data_ingest/v1/e1/multispeq/v2/s1
        device_name: Blattgerät 葉
        device_version: "2"
        device_id: d1
        device_battery: 3.7
        device_firmware: "2.3"
        sample: '{"a": 1.50}'
        _sample_encoding: none
        timestamp: "2025-03-01T10:00:00.250Z"
        output: '{"b": 2}'
        questions: [{ question_label: Plot, question_text: "Which?", question_answer: A }]
        user_id: u1
        timezone: Europe/Amsterdam
        macros: [{ id: m1, name: Light, filename: light.js }]
        annotations:
          - id: null
            type: flag
            content: { text: null, flagType: outlier }
            createdAt: "2025-03-01T10:00:00Z"
        workbook_run_id: run-1
        protocol_id: questions
        latitude: 51.5
        longitude: -5
      ingestion_timestamp: !any
      ingest_date: !any
      kinesis_sequence_number: "4959"
      kinesis_shard_id: shardId-000000000000
      kinesis_arrival_time: "2025-03-01T10:00:05Z"
      partitionKey: key-1
      _client_id: r1
      record_error: null
    - kinesis_sequence_number: unknown field
      payload: '{"device_id": "d", "colour": "green"}'
    - kinesis_sequence_number: wrong types
      record_error: null
      parsed_data:
        device_id: "17"
        device_battery: null
        latitude: 51.5
        longitude: null
        user_id: u1
        macros: null
        questions: [null, { question_label: n, question_answer: "12" }]
        annotations: [{ type: comment, content: { text: null }, createdAt: null }]
        timezone: UTC
    - kinesis_sequence_number: inline sample
      parsed_data: { sample: '[{"a":2.0,"b":null,"c":"NaN"}]', device_battery: null }
    - { kinesis_sequence_number: duplicate keys, parsed_data: { device_id: last } }
    - { kinesis_sequence_number: as an editor saves it, parsed_data: { device_id: d } }

- case: a record that cannot be read is kept with the cause, and a foreign topic gives no experiment
  given:
    raw_data.source:
      - { sequenceNumber: text, data: hello }
      - { sequenceNumber: latin-1, data: !sql "unhex('7B2261223A22E9227D')" }
      - { sequenceNumber: empty, data: "" }
      - { sequenceNumber: blank, data: " \n" }
      - { sequenceNumber: array, data: '[{"device_id": "d"}]' }
      - { sequenceNumber: scalar, data: "42" }
      - { sequenceNumber: cut, data: '{"device_id": "d", "sample": {"a": 1}' }
      - { sequenceNumber: two, data: "{\"device_id\": \"d\"}\n{\"device_id\": \"e\"}" }
      - sequenceNumber: deep
        data: !join ['{"sample": ', !repeat ["[", 50000], !repeat ["]", 50000], "}"]
      - { sequenceNumber: no topic, data: "{}" }
      - { sequenceNumber: foreign, data: '{"topic": "weather/data_ingest/v1/e1/a/b/c"}' }
      - { sequenceNumber: short, data: '{"topic": "experiment/data_ingest/v1/e1/a/b"}' }
      - { sequenceNumber: long, data: '{"topic": "experiment/data_ingest/v1/e1/a/b/c/p/x"}' }
      - { sequenceNumber: no id, data: '{"topic": "experiment/data_ingest/v1//a/b/c"}' }
      - { sequenceNumber: older, data: '{"topic": "experiment/data_ingest/v1/e1/a/b/c/p"}' }
  expect:
    - kinesis_sequence_number: text
      record_error: &not_an_object The record is not one JSON object.
      payload: hello
    - kinesis_sequence_number: latin-1
      record_error: The record is not UTF-8.
      payload: !sql unhex('7B2261223A22E9227D')
    - { kinesis_sequence_number: empty, record_error: The record is empty. }
    - { kinesis_sequence_number: blank, record_error: The record is empty. }
    - { kinesis_sequence_number: array, record_error: *not_an_object }
    - { kinesis_sequence_number: scalar, record_error: *not_an_object }
    - { kinesis_sequence_number: cut, record_error: *not_an_object }
    - { kinesis_sequence_number: two, record_error: *not_an_object }
    - { kinesis_sequence_number: deep, record_error: *not_an_object }
    - { kinesis_sequence_number: no topic, experiment_id: null, record_error: null }
    - { kinesis_sequence_number: foreign, experiment_id: null, record_error: null }
    - { kinesis_sequence_number: short, experiment_id: null }
    - { kinesis_sequence_number: long, experiment_id: null }
    - { kinesis_sequence_number: no id, experiment_id: null }
    - { kinesis_sequence_number: older, experiment_id: e1 }

- case: every form of timestamp is read as the instant that it names, and junk as none
  given:
    raw_data.source:
      - { partitionKey: zulu, data: '{"timestamp": "2025-03-01T10:00:00.123Z"}' }
      - { partitionKey: offset, data: '{"timestamp": "2025-03-01T12:00:00+02:00"}' }
      - { partitionKey: no offset, data: '{"timestamp": "2025-03-01T10:00:00.123456"}' }
      - { partitionKey: seconds, data: '{"timestamp": 1740823200}' }
      - { partitionKey: fraction, data: '{"timestamp": 1740823200.123456}' }
      - { partitionKey: exponent, data: '{"timestamp": 1.7408232e9}' }
      - { partitionKey: millis, data: '{"timestamp": 1740823200123}' }
      - { partitionKey: quoted, data: '{"timestamp": "1740823200123"}' }
      - { partitionKey: unset, data: '{"timestamp": 12}' }
      - { partitionKey: future, data: '{"timestamp": "2099-01-01T00:00:00Z"}' }
      - { partitionKey: "null", data: '{"timestamp": null}' }
      - { partitionKey: junk, data: '{"timestamp": "yesterday"}' }
      - { partitionKey: year, data: '{"timestamp": "2025"}' }
      - { partitionKey: time, data: '{"timestamp": "12:30"}' }
      - { partitionKey: 30 Feb, data: '{"timestamp": "2025-02-30T10:00:00Z"}' }
      - { partitionKey: zone, data: '{"timestamp": "2025-03-01T10:00:00 Mars/Base"}' }
      - { partitionKey: year 1, data: '{"timestamp": "0001-01-01T00:00:00Z"}' }
      - { partitionKey: nanos, data: '{"timestamp": 1740823200123456789}' }
      - { partitionKey: huge, data: '{"timestamp": 1e999}' }
      - { partitionKey: NaN, data: '{"timestamp": NaN}' }
      - { partitionKey: boolean, data: '{"timestamp": true}' }
      - { partitionKey: object, data: '{"timestamp": {"a": 1, "a": 2}}' }
      - { partitionKey: none, data: "{}" }
  expect:
    - { partitionKey: zulu, parsed_data: { timestamp: "2025-03-01T10:00:00.123Z" } }
    - { partitionKey: offset, parsed_data: { timestamp: "2025-03-01T10:00:00Z" } }
    - { partitionKey: no offset, parsed_data: { timestamp: "2025-03-01T10:00:00.123456Z" } }
    - { partitionKey: seconds, parsed_data: { timestamp: "2025-03-01T10:00:00Z" } }
    - { partitionKey: fraction, parsed_data: { timestamp: "2025-03-01T10:00:00.123456Z" } }
    - { partitionKey: exponent, parsed_data: { timestamp: "2025-03-01T10:00:00Z" } }
    - { partitionKey: millis, parsed_data: { timestamp: "2025-03-01T10:00:00.123Z" } }
    - { partitionKey: quoted, parsed_data: { timestamp: "2025-03-01T10:00:00.123Z" } }
    - { partitionKey: unset, parsed_data: { timestamp: "1970-01-01T00:00:12Z" } }
    - { partitionKey: future, parsed_data: { timestamp: "2099-01-01T00:00:00Z" } }
    - { partitionKey: "null", parsed_data: { timestamp: null } }
    - { partitionKey: junk, parsed_data: { timestamp: null } }
    - { partitionKey: year, parsed_data: { timestamp: null } }
    - { partitionKey: time, parsed_data: { timestamp: null } }
    - { partitionKey: 30 Feb, parsed_data: { timestamp: null } }
    - { partitionKey: zone, parsed_data: { timestamp: null } }
    - { partitionKey: year 1, parsed_data: { timestamp: null } }
    - { partitionKey: nanos, parsed_data: { timestamp: null } }
    - { partitionKey: huge, parsed_data: { timestamp: null } }
    - { partitionKey: NaN, parsed_data: { timestamp: null } }
    - { partitionKey: boolean, parsed_data: { timestamp: null } }
    - { partitionKey: object, parsed_data: { timestamp: null } }
    - { partitionKey: none, parsed_data: { timestamp: null } }

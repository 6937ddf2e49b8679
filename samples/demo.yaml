# What `npm start` does once the platform is deployed. Every sample is synthetic.
steps:
  # Three leaf measurements from a phone (gzip+base64), a resend of the first, two plain readings
  # from a logger, and three records that belong in quarantine.
  - send: measurements.jsonl
  - put: large-payload.json
    to: large_payloads/large-iot/barley-drought/1a1a1a1a-0000-4000-8000-000000000001.json
  - put: lifecycle-event.json
    to: archive/device-lifecycle-events/2025/06/02/2b2b2b2b-0000-4000-8000-000000000001.json
  - put: transfer.parquet
    to: data_imports/barley-drought/photosynq_transfer/part-0.parquet
  - put: upload.parquet
    to: data_imports/barley-drought/processed-uploads/upload_1/part-0.parquet
  - title: Add a metadata sheet, as the backend would
    sql: >-
      INSERT INTO centrum.experiment_custom_metadata
      SELECT 'treatments', 'barley-drought', parse_json('{
        "name": "Treatments", "identifierColumnId": "plot", "experimentQuestionId": "plot",
        "columns": [
          {"id": "plot", "name": "plot", "type": "string"},
          {"id": "water", "name": "water", "type": "string"}],
        "rows": [
          {"_id": "1", "plot": "A1", "water": "full"}, {"_id": "2", "plot": "A2", "water": "none"},
          {"_id": "3", "plot": "B1", "water": "full"}, {"_id": "4", "plot": "B2", "water": "half"}]
      }'), 'aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa', current_timestamp(), current_timestamp()

  - update: true

  - title: Annotate a measurement, which shows with no further update
    sql: >-
      INSERT INTO centrum.experiment_annotations
      SELECT 'note-1', experiment_id, user_id, 'Field Team A', 'raw_data', cast(id AS STRING),
        'comment', 'Reference leaf', NULL, current_timestamp(), current_timestamp()
      FROM centrum.experiment_raw_data
      WHERE timestamp = TIMESTAMP '2025-06-02T08:15:00Z'

  - title: Each experiment's tables
    query: >-
      SELECT experiment_id, table_type, left(identifier, 8) AS identifier, row_count,
        coalesce(macro_schema, upload_schema, questions_schema) AS schema
      FROM centrum.experiment_table_metadata_view
      ORDER BY experiment_id, table_type, identifier
  - title: Measurements, enriched when they are read
    query: >-
      SELECT measurement_time_local AS local_time, contributor.name AS contributor,
        device.serial_number AS device, array_join(annotations.content.text, '; ') AS annotations,
        to_json(custom_metadata) AS custom_metadata
      FROM centrum.enriched_experiment_raw_data
      WHERE experiment_id = 'barley-drought' AND timezone IS NOT NULL
      ORDER BY timestamp
  - title: Results of the photosynthesis macro
    query: >-
      SELECT date, questions_data:plot::string AS plot, to_json(macro_output) AS macro_output
      FROM centrum.enriched_experiment_macro_data
      WHERE experiment_id = 'barley-drought' AND macro_name = 'Photosynthesis'
      ORDER BY timestamp
  - title: What was quarantined, and why
    query: >-
      SELECT device_id, array_join(quarantine_reasons, ', ') AS reasons,
        coalesce(record_error, sample_error) AS detail
      FROM centrum.clean_data_quarantine
      ORDER BY device_id
  - title: Public metrics
    as: public
    query: >-
      SELECT total_measurements, devices_all_time, experiments_with_data, total_macro_executions,
        total_uploaded_rows
      FROM metrics.platform_totals

next:
  - run: sandbox query "SELECT * FROM metrics.daily_activity"
    to: read any table or view
  - run: sandbox send samples/measurements.jsonl
    to: put records on the stream
  - run: sandbox update
    to: run the pipelines
  - run: graph
    to: draw the tables' lineage

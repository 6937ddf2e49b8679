-- From `records` to `measurements`, which add the fields that a producer may send. Each is read as
-- text and typed by itself, so that one of the wrong type costs no other.
fields AS (
    SELECT
        * EXCEPT (record),
        from_json(
            record,
            'topic STRING, client_id STRING, _client_id STRING, experiment_id STRING,
            timestamp VARIANT, timezone STRING, sample STRING, _sample_encoding STRING,
            output STRING, device_id STRING, device_name STRING, device_version STRING,
            device_firmware STRING, device_battery STRING, user_id STRING, protocol_id STRING,
            workbook_run_id STRING, workbook_version_id STRING, macro_context STRING, macros STRING,
            questions STRING, annotations STRING, latitude STRING, longitude STRING',
            map('allowUnquotedControlChars', 'true')
        ) AS sent
    FROM records
),

untyped AS (
    SELECT
        * EXCEPT (sent),
        sent.*,
        sent.timestamp AS written,
        transform(
            transform(
                array(sent.device_battery, sent.latitude, sent.longitude),
                number -> try_cast(number AS DOUBLE)
            ),
            number -> if(abs(number) < double('Infinity'), number, NULL)
        ) AS numbers,
        transform(
            filter(from_json(sent.annotations, 'ARRAY<STRING>'), entry -> startswith(entry, '{')),
            entry -> from_json(
                entry,
                'id STRING, rowId STRING, type STRING, content STRING, createdBy STRING,
                createdByName STRING, createdAt VARIANT, updatedAt VARIANT'
            )
        ) AS notes
    FROM fields
),

measurements AS (
    SELECT
        * EXCEPT (timestamp, device_battery, latitude, longitude, macros, questions, annotations),
        {% include 'fragments/instant.sql' %} AS timestamp,
        numbers[0] AS device_battery,
        numbers[1] AS latitude,
        numbers[2] AS longitude,
        transform(from_json(macros, 'ARRAY<STRING>'), entry -> if(
            startswith(entry, '{'),
            from_json(entry, 'id STRING, name STRING, filename STRING'),
            NULL
        )) AS macros,
        {% include 'fragments/questions_from_json.sql' %} AS questions,
        zip_with(
            notes,
            transform(notes, note -> transform(
                array(note.createdAt, note.updatedAt),
                written -> {% include 'fragments/instant.sql' %}
            )),
            (note, times) -> named_struct(
                'id', note.id,
                'rowId', note.rowId,
                'type', note.type,
                'content', from_json(note.content, 'text STRING, flagType STRING'),
                'createdBy', note.createdBy,
                'createdByName', note.createdByName,
                'createdAt', times[0],
                'updatedAt', times[1]
            )
        ) AS annotations
    FROM untyped
)

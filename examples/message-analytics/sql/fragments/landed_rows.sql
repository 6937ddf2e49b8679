-- Fields that the header does not declare, or that have another type, are in `_rescued_data`.
SELECT
    * EXCEPT (source_file, source_modified_at),
    current_timestamp() AS _ingestion_timestamp,
    source_file AS _source_file
FROM STREAM({{ source() }})

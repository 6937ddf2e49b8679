-- From `samples` to `keyed`, which adds `schema_key`: the schema of the VARIANT `sample`.
described AS (
    SELECT
        *,
        coalesce(schema_of_variant(sample), '') AS schema_text
    FROM samples
),

keyed AS (
    SELECT
        *,
        {% include 'fragments/decimals_as_double.sql' %} AS schema_key
    FROM described
)

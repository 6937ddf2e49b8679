SELECT * FROM {{ ref('clean_data') }}
WHERE
    {% include 'fragments/plausible_timestamp.sql' %}

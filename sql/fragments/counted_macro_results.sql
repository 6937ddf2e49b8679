SELECT * FROM {{ ref('experiment_macro_data') }}
WHERE
    {% include 'fragments/plausible_timestamp.sql' %}

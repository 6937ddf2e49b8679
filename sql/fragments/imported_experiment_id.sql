-- A file's `experiment_id`, or else the name of the folder that it has in the imports volume.
get(filter(
    array(experiment_id, regexp_extract(source_file, '^/Volumes(?:/[^/]+){3}/([^/]+)/', 1)),
    candidate -> candidate RLIKE {% include 'fragments/partition_value_pattern.sql' %}
), 0)

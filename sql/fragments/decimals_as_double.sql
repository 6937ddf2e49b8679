-- `schema_text` with DOUBLE for each DECIMAL(p,s), other than in a back-quoted field name.
regexp_replace(
    schema_text, r'\G((?:[^`D]++|`[^`]*+`|D(?!ECIMAL\())*+)DECIMAL\(\d+,\d+\)', '$1DOUBLE'
)

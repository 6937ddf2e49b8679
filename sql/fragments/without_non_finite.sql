-- `json_text` with null for each NaN and Infinity outside its strings. Every repeat is possessive,
-- as Java's regex engine would otherwise recurse once a character.
regexp_replace(
    json_text,
    r'(?s)\G((?:"(?:[^"\\]++|\\.)*+"?+|[^"NI+-]++|(?![+-]?(?:NaN|Infinity)).)*+)'
    || r'[+-]?(?:NaN|Infinity)',
    '$1null'
)

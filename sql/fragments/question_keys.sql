-- From `measurements` to `answered`, which adds `questions_data`: each answer under a key that is
-- made from its label and is unique in its row.
slugged AS (
    SELECT
        *,
        transform(filter(questions, question -> question IS NOT NULL), question -> named_struct(
            'answer', question.question_answer,
            'slugs', transform(
                array(nullif(question.question_label, ''), nullif(question.question_text, '')),
                words -> regexp_replace(
                    trim(BOTH '_' FROM regexp_replace(lower(words), '[^a-z0-9]+', '_')),
                    '^(?![a-z])',
                    'question_'
                )
            )
        )) AS asked
    FROM measurements
),

labelled AS (
    SELECT
        *,
        transform(asked, question -> coalesce(question.slugs[0], 'question_empty')) AS labels
    FROM slugged
),

-- Questions that share a label are told apart by their texts.
qualified AS (
    SELECT
        *,
        zip_with(labels, asked, (label, question) -> if(
            question.slugs[1] != label AND size(labels) - size(array_remove(labels, label)) > 1,
            label || '__' || question.slugs[1],
            label
        )) AS names
    FROM labelled
),

-- The repeats that remain are numbered from 2, passing over any key that the row already has.
numbered AS (
    SELECT
        *,
        transform(names, (name, place) -> if(
            array_position(names, name) > place,
            name,
            element_at(
                array_except(transform(sequence(2, size(names) + 1), n -> name || '_' || n), names),
                place - size(array_remove(slice(names, 1, place), name))
            )
        )) AS question_keys
    FROM qualified
),

answered AS (
    SELECT
        *,
        if(
            size(asked) > 0, to_variant_object(map_from_arrays(question_keys, asked.answer)), NULL
        ) AS questions_data
    FROM numbered
)

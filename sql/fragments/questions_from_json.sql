-- The JSON text `questions` as an array of questions, with null for an entry that is no object.
transform(from_json(questions, 'ARRAY<STRING>'), entry -> if(
    startswith(entry, '{'),
    from_json(entry, 'question_label STRING, question_text STRING, question_answer STRING'),
    NULL
))

- case: words are counted in any script and letter case
  given:
    messages:
      - { message_id: m1, content: "Go, go! Don't stop..." }
      - { message_id: m2, content: Всё готово }
      - { message_id: m3, content: 🎉 }
  expect:
    - message_id: m1
      word_count: 4
      sentence_count: 2
      avg_word_length: 3.25
      lexical_diversity: 0.75
    - { message_id: m2, word_count: 2, sentence_count: 1, avg_word_length: 4.5 }
    - { message_id: m3, word_count: 0, sentence_count: 0, lexical_diversity: null }

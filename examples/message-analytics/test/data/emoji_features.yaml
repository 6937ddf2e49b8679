- case: a flag, a skin tone and a joined sequence are one emoji each
  given:
    messages:
      - { message_id: m1, content: "Done 🎉👍🏽 but 😞 🇳🇱" }
      - { message_id: m2, content: "👩‍🔬 💔" }
      - { message_id: m3, content: "None: 1 # é 漢" }
  expect:
    - { message_id: m1, emojis: [🎉, 👍🏽, 😞, 🇳🇱], emoji_count: 4, emoji_sentiment: 0.25 }
    - { message_id: m2, emoji_count: 2, emoji_sentiment: -0.5 }
    - { message_id: m3, emojis: [], emoji_count: 0, emoji_sentiment: null }

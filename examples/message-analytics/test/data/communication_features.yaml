- case: working hours are the author's own, in the author's zone
  given:
    messages:
      - &monday_at_nine
        message_id: m1
        author_id: u1
        author_timezone: Asia/Tokyo
        created_date: "2025-03-03T00:00:00Z"
        content: Can you look ASAP?
      - { <<: *monday_at_nine, message_id: m2, created_date: "2025-03-03T08:00:00Z", content: Ok }
      - { <<: *monday_at_nine, message_id: m3, created_date: "2025-03-08T00:00:00Z" }
      - { <<: *monday_at_nine, message_id: m4, author_timezone: null }
      - { <<: *monday_at_nine, message_id: m5, author_id: unscheduled }
    user_schedules: [{ user_id: u1, weekday: 0, starts_at: "09:00:00", ends_at: "17:00:00" }]
    raw_message_participants:
      - { message_id: m1, user_id: u1, role: sender }
      - { message_id: m1, user_id: u2, role: recipient, $times: 2 }
      - { message_id: m1, user_id: u3, role: cc }
  expect:
    - message_id: m1
      recipient_count: 2
      is_question: true
      is_urgent: true
      local_hour: 9
      is_weekend: false
      is_after_hours: false
    - { message_id: m2, recipient_count: 0, is_question: false, is_after_hours: true }
    - { message_id: m3, is_weekend: true, is_after_hours: true }
    - { message_id: m4, local_hour: null, is_after_hours: null }
    - { message_id: m5, is_after_hours: null }

- case: a week needs five authors, and so does each share
  given:
    group_users:
      - { group_id: large, user_id: u$i, $times: 8 }
      - { group_id: small, user_id: u$i, $times: 4 }
    messages:
      - { message_id: a$i, author_id: u$i, created_date: "2025-03-03T00:00:00Z", $times: 5 }
      - { message_id: b$i, author_id: u0, created_date: "2025-03-09T23:59:59Z", $times: 3 }
      - { message_id: c$i, author_id: u0, created_date: "2025-03-10T00:00:00Z", $times: 9 }
    sentiment_features:
      - { message_id: a$i, sentiment: neutral, $times: 5 }
      - { message_id: b$i, sentiment: negative, $times: 3 }
    communication_features: [{ message_id: a$i, is_after_hours: true, $times: 4 }]
    raw_calendar_events:
      - &meeting
        event_id: moved
        event_type: meeting
        starts_at: "2025-03-05T09:00:00Z"
        ends_at: "2025-03-05T17:00:00Z"
        updated_at: "2025-03-01T00:00:00Z"
      - { <<: *meeting, ends_at: "2025-03-05T11:00:00Z", updated_at: "2025-03-02T00:00:00Z" }
      - { <<: *meeting, event_id: leave, event_type: out_of_office }
    raw_calendar_event_participants:
      - { event_id: moved, user_id: u$i, $times: 3 }
      - { event_id: moved, user_id: u0 }
      - { event_id: leave, user_id: u0 }
    raw_work_item_participants:
      - { work_item_id: w$i, user_id: u0, role: assignee, $times: 3 }
      - { work_item_id: w0, user_id: u1, role: assignee }
      - { work_item_id: w3, user_id: u0, role: watcher }
    raw_work_item_state_changes:
      - { work_item_id: w$i, state: open, changed_at: "2025-02-01T00:00:00Z", $times: 4 }
      - { work_item_id: w1, state: closed, changed_at: "2025-03-09T23:00:00Z" }
      - { work_item_id: w2, state: closed, changed_at: "2025-03-10T00:00:00Z" }
  expect:
    - group_id: large
      week_start: "2025-03-03"
      member_count: 8
      author_count: 5
      message_count: 8
      negative_share: 0.375
      after_hours_share: null
      meeting_hours_per_member: 0.75
      open_items_per_member: 0.25

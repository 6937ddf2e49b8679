- case: each complete pair of the last 30 days is listed once
  given:
    clean_data:
      - { experiment_id: e1, user_id: u1, timestamp: !sql now() - INTERVAL 29 DAYS, $times: 2 }
      - { experiment_id: e2, user_id: u1, timestamp: &recent !sql now() - INTERVAL 1 DAY }
      - { experiment_id: e1, timestamp: *recent }
      - { user_id: u2, timestamp: *recent }
      - { experiment_id: e1, user_id: u3, timestamp: !sql now() - INTERVAL 31 DAYS }
      - { experiment_id: e1, user_id: u4, timestamp: !sql now() + INTERVAL 1 DAY }
  expect:
    - { experiment_id: e1, user_id: u1 }
    - { experiment_id: e2, user_id: u1 }

- case: each window rolls back from now
  given:
    clean_data:
      - { timestamp: !sql now() - INTERVAL 23 HOURS, experiment_id: e1, $times: 2 }
      - { timestamp: !sql now() - INTERVAL 25 HOURS, experiment_id: e1, user_id: u1, device_id: d1 }
      - { timestamp: !sql now() - INTERVAL 6 DAYS, experiment_id: e1, user_id: u2, device_id: d2 }
      - { timestamp: !sql now() - INTERVAL 6 DAYS, experiment_id: e1, user_id: u2, device_id: d3 }
      - { timestamp: !sql now() - INTERVAL 8 DAYS, experiment_id: e2, user_id: u3, device_id: d4 }
      - { timestamp: !sql now() - INTERVAL 29 DAYS, experiment_id: e2, user_id: u1, device_id: d1 }
      - { timestamp: !sql now() - INTERVAL 31 DAYS, experiment_id: e3, user_id: u4, device_id: d5 }
      - { timestamp: !sql now() + INTERVAL 1 DAY, experiment_id: e4, user_id: u5, device_id: d6 }
  expect:
    - measurements_24h: 2
      measurements_30d: 7
      experiments_30d: 2
      contributors_30d: 3
      devices_30d: 4
      measurements_7d: 5
      experiments_7d: 1
      contributors_7d: 2
      devices_7d: 3

- case: the last measurement is known when every window is empty
  given:
    clean_data: [{ timestamp: "2020-01-01T00:00:00Z" }, { timestamp: "2999-01-01T00:00:00Z" }]
  expect: [{ measurements_30d: 0, devices_30d: 0, last_measurement_at: "2020-01-01T00:00:00Z" }]

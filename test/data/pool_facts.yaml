- case: records over all time, and over the last 30 days
  given:
    clean_data:
      # d1 measures for three days running, rests, and measures again.
      - { device_id: d1, date: "2024-01-01", timestamp: &old "2024-01-01T00:00:00Z", timezone: UTC }
      - { device_id: d1, date: "2024-01-02", timestamp: *old, timezone: Asia/Tokyo }
      - { device_id: d1, date: "2024-01-02", timestamp: *old, timezone: Europe/Paris }
      - { device_id: d1, date: "2024-01-02", timestamp: *old, timezone: junk }
      - { device_id: d1, date: "2024-01-03", timestamp: *old, workbook_run_id: r1 }
      - { device_id: d1, date: "2024-01-05", timestamp: *old, workbook_run_id: r2, $times: 2 }
      - { device_id: old$i, date: "2024-01-04", timestamp: *old, workbook_run_id: r3, $times: 9 }
      - { device_id: d1, date: "1970-01-01", timestamp: "1970-01-01T00:00:00Z", timezone: "+01:00" }
      # Four rows span 24 hours and one minute: 86,460 seconds.
      - device_id: d2
        date: !sql current_date() - 2
        timestamp: !sql timestamp(current_date() - 2)
      - device_id: d2
        date: &yesterday !sql current_date() - 1
        timestamp: !sql timestamp(current_date() - 1)
      - device_id: d3
        date: *yesterday
        timestamp: !sql timestamp(current_date() - 1) + INTERVAL 59 SECONDS
      - device_id: d4
        date: *yesterday
        timestamp: !sql timestamp(current_date() - 1) + INTERVAL 60 SECONDS
  expect:
    - session_median_measurements: 2
      device_endurance_days: 3
      simultaneity_peak_devices: 2
      timezones_all_time: 3
      timezones_peak_day: 2
      mean_arrival_gap_seconds: 21615.0
      current_streak_days: 2

- case: one measurement two days ago is no streak and has no gap
  given:
    clean_data: [{ date: !sql current_date() - 2, timestamp: !sql timestamp(current_date() - 2) }]
  expect:
    - session_median_measurements: null
      device_endurance_days: 0
      simultaneity_peak_devices: 0
      timezones_all_time: 0
      mean_arrival_gap_seconds: null
      current_streak_days: 0

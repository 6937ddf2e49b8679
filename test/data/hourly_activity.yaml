- case: hours are local, and a bad zone costs only its own row
  given:
    clean_data:
      - { timestamp: &winter "2025-01-15T23:30:00Z", timezone: Europe/Amsterdam }
      - { timestamp: "2025-07-15T22:00:00Z", timezone: Europe/Amsterdam }
      - { timestamp: *winter, timezone: "-02:00" }
      - { timestamp: *winter }
      - { timestamp: *winter, timezone: Mars/Olympus }
      - { timestamp: *winter, timezone: "" }
      - { timestamp: *winter, timezone: "UTC " }
      - { timestamp: "1970-01-01T05:00:00Z", timezone: UTC }
  expect:
    - { hour_local: 0, measurements: 2 }
    - { hour_local: 21, measurements: 1 }

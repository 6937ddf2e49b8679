- case: only finite numbers under a known key, from the last 90 days, are observations
  given:
    experiment_macro_data:
      - { timestamp: &recent !sql now() - INTERVAL 89 DAYS, macro_output: { Phi2: 0.25, LEF: 3 } }
      - { timestamp: *recent, macro_output: { Phi2: 0.5, phi2: 9, par: 9, SPAD: "12" } }
      - { timestamp: *recent, macro_output: { Phi2: 100, qL: true, qP: [1], inner: { RFd: 1 } } }
      - { timestamp: *recent, macro_output: !sql 'parse_json(''{"Phi2":1e999,"qL":null}'')' }
      - { timestamp: *recent, macro_output: [1] }
      - { timestamp: *recent }
      - { timestamp: !sql now() - INTERVAL 91 DAYS, macro_output: { PhiNO: 1 } }
      - { timestamp: !sql now() + INTERVAL 1 DAY, macro_output: { PhiNO: 1 } }
    experiment_raw_data:
      - timestamp: *recent
        data:
          - { data: { par: 10, Phi2: 9 }, set: [{ par: 20 }, { par: 30, humidity: 55.5 }, 7] }
          - { set: [{ par: 40 }, { par: null }], thickness: 9 }
          - text
      - { timestamp: *recent, data: { data: { par: 50, pressure: high }, set: none } }
      - { timestamp: *recent, data: 1 }
      - { timestamp: *recent }
      - { timestamp: !sql now() - INTERVAL 91 DAYS, data: { data: { temperature: 1 } } }
      - { timestamp: !sql now() + INTERVAL 1 DAY, data: { data: { temperature: 1 } } }
  expect:
    - { parameter: Phi2, category: derived, observations: 3, median_value: 0.5 }
    - { parameter: LEF, category: derived, observations: 1, median_value: 3.0 }
    - { parameter: par, category: sensor, observations: 5, median_value: 30.0 }
    - { parameter: humidity, category: sensor, observations: 1, median_value: 55.5 }

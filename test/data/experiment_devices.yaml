- case: registry entries are found among more than 500 clients, and an unknown one is blank
  given:
    bridge_experiment_device:
      - { $times: 600, experiment_id: crowd, client_id: client-$i }
      - { experiment_id: e1, client_id: multispeq_01 }
      - { experiment_id: e2, client_id: multispeq_01 }
      - { experiment_id: e1, client_id: téléphone }
      - { experiment_id: e1, client_id: "" }
  expect:
    - $times: 600
      experiment_id: crowd
      device: &blank { id: null, serial_number: null, owner: null, status: null, device_type: null }
    - experiment_id: e1
      client_id: multispeq_01
      device:
        id: d1d1d1d1-0000-4000-8000-000000000001
        serial_number: MSQ-0001
        owner: aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa
        status: active
        device_type: multispeq
    - { experiment_id: e2, device: { serial_number: MSQ-0001 } }
    - { client_id: téléphone, device: *blank }
    - { client_id: "", device: *blank }

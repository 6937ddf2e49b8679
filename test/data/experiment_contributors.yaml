- case: profiles are found among more than 500 contributors, and an unknown one keeps its id
  given:
    bridge_experiment_contributor:
      - $times: 600
        experiment_id: crowd
        user_id: !sql format_string('00000000-0000-4000-8000-%012d', $i)
      - { experiment_id: e1, user_id: &a aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa }
      - { experiment_id: e2, user_id: *a }
      - { experiment_id: e1, user_id: &b BBBBBBBB-BBBB-4BBB-8BBB-BBBBBBBBBBBB }
      - { experiment_id: e1, user_id: &unknown cccccccc-cccc-4ccc-8ccc-cccccccccccc }
      - { experiment_id: e1, user_id: guest }
  expect:
    - { $times: 600, experiment_id: crowd, user: { name: "", avatar: null } }
    - experiment_id: e1
      user_id: *a
      user: { id: *a, name: Field Team A, avatar: "https://example.org/avatars/team-a.png" }
    - { experiment_id: e2, user: { id: *a, name: Field Team A } }
    - { user_id: *b, user: { id: *b, name: Équipe Serre B, avatar: null } }
    - { user_id: *unknown, user: { id: *unknown, name: "", avatar: null } }
    - { user_id: guest, user: { id: guest, name: "", avatar: null } }

- case: the level counts the limits that were passed
  given:
    groups: [{ id: g$i, slug: team$i, tenant_id: t1, $times: 3 }]
    psychosocial_features:
      - { group_id: g0, negative_share: 0.25, meeting_hours_per_member: 20 }
      - { group_id: g1, after_hours_share: 0.256 }
      - {
          group_id: g2,
          negative_share: 0.5,
          meeting_hours_per_member: 21,
          open_items_per_member: 11,
        }
  expect:
    - { group_slug: team0, tenant_id: t1, signals: [], risk_level: low }
    - { group_slug: team1, after_hours_share: 0.26, signals: [after_hours], risk_level: elevated }
    - { group_slug: team2, signals: [negative_sentiment, meetings, workload], risk_level: high }

- case: each valid message is kept once, cleaned, with its author's and tenant's details
  given:
    raw_messages:
      - &valid
        message_id: m1
        platform: Chat
        content: "See  HTTPS://example.com/a @bot and\nsomeone@example.com on C# #now"
        author_id: u1
        tenant_id: t1
        created_date: "2025-03-03T10:00:00Z"
        metadata: '{"language": "en", "is_retweet": true}'
      - *valid
      - { <<: *valid, message_id: m2, author_id: u2, content: "#only", metadata: not JSON }
      - { <<: *valid, message_id: m3, created_date: null }
      - { <<: *valid, message_id: m3, author_id: unknown, tenant_id: null }
      - { <<: *valid, message_id: null }
    users: [{ id: u1, timezone: Europe/Amsterdam }, { id: u2, timezone: Mars/Olympus }]
    user_private:
      - { user_id: u1, has_consented: true, generation: x, preferred_tone: casual }
      - { user_id: u2, has_consented: false, generation: z }
    employee_data: [{ user_id: u1, job_level: senior, source_department: support }]
    tenants: [{ id: t1, industry: software, region: eu }]
  then:
    - raw_messages: [*valid]
  expect:
    - message_id: m1
      platform: chat
      content: See and on C#
      content_length: 13
      language: en
      is_retweet: true
      author_timezone: Europe/Amsterdam
      author_generation: x
      author_preferred_tone: casual
      author_job_level: senior
      author_department: support
      tenant_industry: software
      tenant_region: eu
    - {
        message_id: m2,
        content: "",
        language: null,
        author_timezone: null,
        author_generation: null,
      }
    - { message_id: m3, author_job_level: null, tenant_region: null }

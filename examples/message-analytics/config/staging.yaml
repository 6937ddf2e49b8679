# yaml-language-server: $schema=../../../schema/config.json
# The account, host, principals and address are placeholders: put in your own.
aws:
  account_id: "000000000002"
databricks:
  host: https://staging.example.com
principals:
  owners: messages-staging-owners
  run_as: 00000000-0000-0000-0000-000000000021
  analysts: [messages-staging-analysts]
  public_readers: [messages-staging-report-readers]
alerts:
  emails: [data-team@example.com]

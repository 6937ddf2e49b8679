# yaml-language-server: $schema=../../../schema/config.json
# The account, host, principals and address are placeholders: put in your own.
aws:
  account_id: "000000000003"
databricks:
  host: https://prod.example.com
principals:
  owners: messages-prod-owners
  run_as: 00000000-0000-0000-0000-000000000031
  analysts: [messages-prod-analysts]
  public_readers: [messages-prod-report-readers]
alerts:
  emails: [data-team@example.com]
schedule: every_6_hours

# yaml-language-server: $schema=../../../schema/config.json
# The account, host, principals and address are placeholders: put in your own.
aws:
  account_id: "000000000001"
databricks:
  host: https://dev.example.com
principals:
  owners: messages-dev-owners
  run_as: 00000000-0000-0000-0000-000000000011
  analysts: [messages-dev-analysts]
  public_readers: [messages-dev-report-readers]
alerts:
  emails: [data-team@example.com]

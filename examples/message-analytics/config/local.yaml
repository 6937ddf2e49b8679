# yaml-language-server: $schema=../../../schema/config.json
# The sandbox. It supplies the endpoints and these principals.
sandbox: true
disposable: true
state: local
aws:
  account_id: "123456789012"
databricks:
  host: http://127.0.0.1
principals:
  owners: messages-owners
  run_as: 00000000-0000-4000-8000-000000000001
  analysts: [messages-analysts]
  public_readers: [messages-report-readers]
schedule: manual
jobs:
  retries: 0

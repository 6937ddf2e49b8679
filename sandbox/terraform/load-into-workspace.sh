#!/usr/bin/env bash
# Sends one resource, which arrives in parts as REQUEST_0000 and so on, to the workspace server.
# A deploy runs this hundreds of times, and Node would take ten times as long to start.
set -o pipefail
answer=$(
  for part in "${!REQUEST_@}"; do printf %s "${!part}"; done |
    curl --disable --silent --show-error --fail-with-body --data-binary @- \
      --header "Authorization: Bearer $DATABRICKS_TOKEN" \
      --header "Content-Type: application/json" --header "Expect:" \
      "$DATABRICKS_HOST/sandbox/resources" 2>&1
) && exit 0
echo "${answer/curl: (22) The requested URL returned error: /HTTP }"
exit 1

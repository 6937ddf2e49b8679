.centrum:
  image: node:22

.terraform:
  extends: .centrum
  variables:
    TERRAFORM_VERSION: 1.15.5
  before_script:
    - |
      archive="terraform_${TERRAFORM_VERSION}_linux_$(dpkg --print-architecture).zip"
      curl --fail --silent --show-error --location --output /tmp/terraform.zip \
        "https://releases.hashicorp.com/terraform/$TERRAFORM_VERSION/$archive"
      unzip -q /tmp/terraform.zip terraform -d /usr/local/bin
    - npm ci

# A job that extends this sets AWS_ROLE_ARN, AWS_REGION and DATABRICKS_CLIENT_ID. Its tokens last
# as long as its time limit, and the tools use them to renew their logins.
.signed-in:
  extends: .terraform
  id_tokens:
    AWS_OIDC_TOKEN: { aud: sts.amazonaws.com }
    DATABRICKS_OIDC_TOKEN: { aud: databricks }
  variables:
    AWS_WEB_IDENTITY_TOKEN_FILE: /tmp/aws-oidc-token
    DATABRICKS_AUTH_TYPE: env-oidc
  before_script:
    - !reference [.terraform, before_script]
    - printf %s "$AWS_OIDC_TOKEN" > "$AWS_WEB_IDENTITY_TOKEN_FILE"

.on-merge-request:
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

.micromamba:
  extends: .centrum
  before_script:
    - |
      curl --fail --silent --show-error --location https://micro.mamba.pm/api/micromamba/linux-64/latest |
        tar -xj -C /usr/local bin/micromamba

check:
  extends: [.micromamba, .on-merge-request]
  stage: check
  timeout: 60m
  script:
    - .ci/run

# The sandbox cannot run the Databricks provider, so only this job checks the stacks against its schema.
validate:
  extends: [.terraform, .on-merge-request]
  stage: check
  timeout: 20m
  variables:
    TF_PLUGIN_CACHE_DIR: /tmp/providers
    # Without this, a project that has no lock file downloads each provider for every stack.
    TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE: "true"
  script:
    - npx cdktf synth
    - |
      mkdir -p "$TF_PLUGIN_CACHE_DIR"
      for stack in cdktf.out/stacks/*; do
        echo "$stack"
        terraform -chdir="$stack" init -backend=false -input=false
        terraform -chdir="$stack" validate
      done

# This job needs no credentials, so it also runs for a fork. The review reports its failure.
diff:
  extends: [.micromamba, .on-merge-request]
  stage: check
  timeout: 30m
  allow_failure: true
  variables:
    GIT_DEPTH: "0"
  script:
    - npm ci
    - |
      npm run --silent centrum -- diff --format json \
        --base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}" > diff.json
  artifacts:
    when: always
    expire_in: 1 day
    paths: [diff.json]

review:
  extends: [.centrum, .on-merge-request]
  stage: review
  when: always
  timeout: 10m
  variables:
    GIT_DEPTH: "0"
  script:
    - npm ci
    - |
      mkdir -p plans
      failed=$(find plans -name failed)
      # An empty file makes the note say that the rows were not compared.
      touch diff.json
      status=0
      npm run --silent centrum -- review --plans plans --diff diff.json \
        --base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}" \
        ${failed:+--plan-failed} > comment.md || status=$?
      if [ ! -s comment.md ]; then
        echo "## ❌ The review failed; see its job's log" > comment.md
      fi
      cat comment.md
      node .gitlab/note.mjs comment.md
      exit "$status"

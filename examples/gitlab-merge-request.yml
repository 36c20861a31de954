onnx-audit-diff:
  extends: onnx-audit
  rules:
    - if: $CI_MERGE_REQUEST_DIFF_BASE_SHA
  script:
    - base=$(mktemp -d)
    - git lfs install --local --skip-repo
    - git fetch origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - git worktree add --detach "$base" FETCH_HEAD
    - onnx-audit diff "$base" . --allow-repairs --values --fail-on damage --output markdown=model-changes.md
  artifacts:
    when: always
    expose_as: model changes
    paths: [model-changes.md]
    reports: null

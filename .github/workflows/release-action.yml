name: Release the action

# For a tag v1.2.3, makes the tags action-v1.2.3 and action-v1. Their commit holds the bundle, and
# is on no branch.
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: sh .ci/run
      - run: node apps/action/scripts/stage-release.js
      - name: Tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --message "Bundle the action for $GITHUB_REF_NAME"
          gh auth setup-git
          git push origin "HEAD:refs/tags/action-$GITHUB_REF_NAME" "+HEAD:refs/tags/action-${GITHUB_REF_NAME%%.*}"

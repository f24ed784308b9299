name: CodeLens

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, unlabeled]
  issue_comment:
    types: [created]

permissions:
  contents: write # Only to resolve threads; read is enough for the rest.
  pull-requests: write
  security-events: write

jobs:
  review:
    if: github.event.pull_request || (github.event.issue.pull_request && startsWith(github.event.comment.body, '/codelens'))
    runs-on: ubuntu-latest
    # Reviews of one pull request take turns, or both would post. A question need not wait.
    concurrency: codelens-${{ startsWith(github.event.comment.body, '/codelens ask') && github.event.comment.id || github.event.number || github.event.issue.number }}
    steps:
      - id: codelens
        uses: OWNER/codelens/apps/action@main
        with:
          gemini-api-key: ${{ secrets.GEMINI_API_KEY }}
          fail-on: high
      # A partial report would close the alerts of the files that it missed.
      - if: ${{ !cancelled() && steps.codelens.outputs.complete == 'true' && github.event.pull_request }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.codelens.outputs.sarif-report }}
          ref: refs/pull/${{ github.event.number }}/head
          sha: ${{ github.event.pull_request.head.sha }}

on: pull_request
permissions: { contents: read, pull-requests: write }
concurrency: codelens-${{ github.event.number }}
jobs:
  codelens:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/codelens/apps/action@main
        with:
          gemini-api-key: ${{ secrets.GEMINI_API_KEY }}

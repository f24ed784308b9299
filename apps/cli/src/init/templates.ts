import { DEFAULT_MAX_TOKENS, DEFAULT_MODEL } from "@codelens/core/settings";

export const SETTINGS_TEMPLATE = `# Settings for CodeLens. To use one, remove the # before it.
# Flags and environment variables win over this file. Keys never go in it.
version: 1

# Files that the model does not read, written as in .gitignore. Lock files, generated code and
# vendored code are left out already. The checks for secrets and conflicts still run here.
#ignore: ["docs/**", "*.snap"]

# Files whose secrets are not reported, such as test keys. They are still never sent.
#allowSecrets: ["test/fixtures/**"]

# What the model looks at most closely. Style is reviewed only if it is named here.
#focus: [security, error handling]

# What a reviewer should know about particular paths. AGENTS.md, GEMINI.md and CLAUDE.md count too.
#instructions:
#  - paths: src/billing/**
#    text: Amounts are whole cents. Every query must filter by tenant.

# Findings below this are counted and not shown: critical, high, medium or low.
#minSeverity: low

# A finding at or above this fails the run. Unset, it is none for a review and high for a git hook.
#failOn: high

# Cost against thoroughness: quick, standard or deep.
#depth: standard

# With false, the model sees the diff and no other code.
#context: true

# The cap on a review's estimated input tokens.
#maxTokens: ${DEFAULT_MAX_TOKENS}

# The Gemini model, and how long it thinks: low, medium or high.
#model: ${DEFAULT_MODEL}
#thinking: medium
`;

export const workflowTemplate = (action: string) => `name: CodeLens
on: pull_request
permissions: { contents: read, pull-requests: write }
# Two runs on one commit could both post.
concurrency: codelens-\${{ github.event.number }}
jobs:
  codelens:
    runs-on: ubuntu-latest
    steps:
      - uses: ${action}
        with:
          # With no key, the built-in checks still run.
          gemini-api-key: \${{ secrets.GEMINI_API_KEY }}
`;

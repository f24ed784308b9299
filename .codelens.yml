# yaml-language-server: $schema=schema/codelens.schema.json
version: 1
allowSecrets: [examples/checkout.patch, testing/secret-cases]
instructions:
  - paths: packages/*/src/**
    text: Libraries keep no global state, and never read process.env, print or exit.

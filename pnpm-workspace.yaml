packages:
  - apps/*
  - apps/action/test
  - packages/*
  - examples/embed
  - test
  - testing

engineStrict: true

overrides:
  # 5.1 needs Node 22.
  knip>strip-json-comments: 5.0.3
  # Later ones depend on a content-type that needs Node 22.
  "@octokit/request": 10.0.14

# Each of these works without its install script.
ignoredBuiltDependencies:
  - "@google/genai"
  - esbuild
  - protobufjs
  - tree-sitter-c
  - tree-sitter-cpp
  - tree-sitter-go
  - tree-sitter-java
  - tree-sitter-javascript
  - tree-sitter-php
  - tree-sitter-python
  - tree-sitter-ruby
  - tree-sitter-rust
  - tree-sitter-typescript

packages:
  - apps/*
  - packages/*
  - examples/embed
  - test
  - testing

engineStrict: true

overrides:
  # 5.1 needs Node 22.
  knip>strip-json-comments: 5.0.3

# Each of these works without its install script.
ignoredBuiltDependencies:
  - "@google/genai"
  - esbuild
  - protobufjs

# WORKSPACE=/path/to/project docker compose run --rm -T mcp
services:
  mcp:
    build: .
    image: codelens-mcp:local
    init: true
    stdin_open: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    environment:
      - GEMINI_API_KEY
      - GEMINI_MODEL
      - CODELENS_TOOLSETS
    volumes:
      - ${WORKSPACE:-.}:/workspace:ro
      - state:/state

volumes:
  state:

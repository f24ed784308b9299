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
    # All that picks the model, but for the variables that name a file on the host.
    environment:
      - CODELENS_MODEL_KEY
      - GEMINI_API_KEY
      - GOOGLE_API_KEY
      - CODELENS_MODEL_URL
      - CODELENS_MODEL_NAME
      - CODELENS_MODEL_CONTEXT
      - GEMINI_MODEL
      - GOOGLE_GEMINI_BASE_URL
      - GOOGLE_GENAI_USE_ENTERPRISE
      - GOOGLE_GENAI_USE_VERTEXAI
      - GOOGLE_VERTEX_BASE_URL
      - GOOGLE_CLOUD_PROJECT
      - GOOGLE_CLOUD_LOCATION
      - HTTPS_PROXY
      - https_proxy
      - HTTP_PROXY
      - http_proxy
      - NO_PROXY
      - no_proxy
      - GOOGLE_CLOUD_QUOTA_PROJECT
      - CODELENS_TOOLSETS
    volumes:
      - ${WORKSPACE:-.}:/workspace:ro
      - state:/state

volumes:
  state:

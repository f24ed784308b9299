FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:24-slim
# A mounted repository belongs to the host's user, which git would otherwise refuse.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && git config --system safe.directory '*'
COPY --from=build /tmp/codelens-*.tgz /tmp/
RUN npm install --global /tmp/codelens-*.tgz \
  && rm /tmp/codelens-*.tgz \
  && install --directory --owner node /state
ENV CODELENS_HOME=/state
USER node
WORKDIR /workspace
# The client's roots are folders of the host, which do not exist in here.
ENTRYPOINT ["codelens-mcp", "--cwd", "/workspace"]

import { openRepo, scratchFolder, spawnCodelens, startGemini, startProxy } from "@codelens/testing";
import { expect, it } from "vitest";
import { exampleShop } from "./checkout.js";

// Google's sign-in library and the proxy agent are CommonJS, which a bundler can break, and they load only here.
it("signs in to Vertex AI, and goes through a proxy, from the bundle", async () => {
  const [server, proxy] = [await startGemini(), await startProxy()];
  const folder = openRepo(scratchFolder());
  const credentials = {
    type: "external_account",
    audience: "pool",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: `${server.url}/token`,
    credential_source: { file: folder.path("subject") },
  };
  folder.write({ subject: "subject", "credentials.json": JSON.stringify(credentials) });
  const { code, stdout } = await spawnCodelens(["review"], {
    cwd: exampleShop().root,
    env: {
      GOOGLE_GENAI_USE_VERTEXAI: "true",
      GOOGLE_CLOUD_PROJECT: "shop",
      GOOGLE_VERTEX_BASE_URL: server.url,
      GOOGLE_APPLICATION_CREDENTIALS: folder.path("credentials.json"),
      HTTP_PROXY: proxy.url,
    },
  });
  expect(code, stdout).toBe(0);
  expect(server.requests[0].url).toContain("/projects/shop/");
  expect(proxy.targets).toContain(new URL(server.url).host);
});

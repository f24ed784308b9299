import { captureChange } from "@codelens/git";
import { readGuard, worktreeAttributes } from "@codelens/git/files";
import { isPrivateFile } from "@codelens/git/paths";
import { createRepo, openRepo, scratchFolder } from "@codelens/testing";
import { expect, it } from "vitest";

it("knows a private file under the names that its copies get", () => {
  const copies = `.env.bak|.env~|.env.swp|#.env#|.env copy|.env (1)|.env.local.orig|.envrc.old
    prod.env.orig|prod.env.bak2|prod.env.2024-03-01|prod.env.txt|.prod.env.swp|.prod.env.un~|app.env.production
    id_rsa.old|id_rsa copy|id_rsa copy 2|id_rsa - Copy|Copy of id_rsa|.id_rsa.swo|id_ed25519.bak.1
    server.key~|server.key.~2~|server.key_old|server.key-backup|SERVER.KEY.BAK|tls/#server.key#|ca.pem.rej
    terraform.tfstate.backup|terraform.tfstate.1700000000.backup|.netrc.swp|.pgpass.save|store.jks.b64
    .aws/credentials.bak|.aws.old/credentials|.docker/config copy.json|.kube/config_BACKUP_4312
    .envs/.production/.django|.gem/credentials|etc/ssh_host_rsa_key.dpkg-old`.split(/\||\n */);
  expect(copies.filter((path) => !isPrivateFile(path))).toEqual([]);
});

it("takes no source file and no public key for a private one", () => {
  const others =
    `env.ts|key.pem.go|src/env/index.ts|vite.env.d.ts|process.env.js|id_rsa.pub|id_rsa.pub.bak
    id_rsa_test.go|api.key.ts|keys.old.js|monkey.bak|environment.txt|env.old|docs/key.md|copy.py|cart.js.orig
    ssh_host_rsa_key.pub|credentials.ts|kube/config.go|envs/prod.py`.split(/\||\n */);
  expect(others.filter(isPrivateFile)).toEqual([]);
});

const withheldIn = async (root, paths) =>
  paths.filter(await readGuard(worktreeAttributes(root), paths));

it.each([false, true])(
  "finds the filters that git does, with ignoreCase %s",
  async (ignoreCase) => {
    const user = openRepo(scratchFolder()).write({
      attributes: "*.user filter=sops\nopen.user filter=sops\n[attr]mine filter=crypt\n",
    });
    const repo = createRepo({
      ".gitattributes": [
        "[attr]locked filter=git-crypt diff=git-crypt",
        "[attr]twice locked -text",
        "[attr]loop loop",
        "top/** filter=git-crypt",
        "top/open.py !filter",
        "Upper/** filter=git-crypt",
        "*.macro locked",
        "*.nested twice",
        "*.off -locked",
        "*.loop loop",
        "*.later locked filter=lfs",
        "*.own mine",
        '"with space.py" filter=crypt-work',
        "open.user -filter",
        "*.info -filter",
      ].join("\r\n"),
      "deep/er/.gitattributes": "*.py filter=strongbox\n[attr]inner filter=crypt\n*.js inner\n",
      "top/plain/.gitattributes": "* -filter\n",
    }).write({ ".git/info/attributes": "*.info filter=git-agecrypt\n" });
    repo.git("config", "core.attributesFile", user.path("attributes"));
    repo.git("config", "core.ignoreCase", String(ignoreCase));
    const paths =
      `top/a.py|top/open.py|top/plain/a.py|upper/a.py|a.macro|x/a.nested|a.off|a.loop|a.later
    a.own|with space.py|a.user|open.user|a.info|deep/er/a.py|deep/er/a.js|deep/a.py`.split(
        /\||\n */,
      );
    const byGit = paths.filter((path) =>
      /: (?!unspecified|unset|lfs)\S+$/.test(repo.git("check-attr", "filter", path).trim()),
    );
    expect(byGit).toHaveLength(ignoreCase ? 9 : 8);
    expect(await withheldIn(repo.root, paths)).toEqual(byGit);

    const linked = scratchFolder();
    repo.git("worktree", "add", "--quiet", linked);
    expect(await withheldIn(linked, paths)).toEqual(byGit);
  },
);

it("withholds the copies of an encrypted file, and tells a change where one came from", async () => {
  const repo = createRepo({
    ".gitattributes": "/rates.yml filter=git-crypt\nvault/** filter=crypt\n*.psd filter=lfs\n",
    "vault/plan.py": "one\ntwo\nthree\n",
  });
  const copies = ["rates.yml.bak", "rates copy.yml", ".rates.yml.swp", "vault.old/plan.py"];
  expect(await withheldIn(repo.root, [...copies, "a.psd.bak", "rates2.yml"])).toEqual(copies);
  repo.git("mv", "vault/plan.py", "plan.py");
  const { files } = await captureChange(repo.root, { staged: true });
  expect(files).toMatchObject([{ path: "plan.py", attributes: { originalFilter: "crypt" } }]);
});

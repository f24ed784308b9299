import { review } from "@codelens/core";
import { madeUpSecrets } from "@codelens/testing";
import { expect, it } from "vitest";
import { changeOf } from "./reviews.js";

const made = madeUpSecrets();
const files = (password = made.password) => ({
  "same.py": `password = "${password}"\n`,
  "more-in-line.js": `login("${made.awsId}", "${made.awsSecret}");\n`,
  "more-above.yml": `- name: A_PASSWORD\n  value: plainly\n- name: B_PASSWORD\n  value: ${madeUpSecrets(2).awsSecret}\n`,
  "known-elsewhere.js": `use("${made.github}", "${madeUpSecrets(2).awsSecret}");\n`,
  "fallback.properties": `url=$\{DB_PASSWORD:${password}}\n`,
  "quoted.yml": `kind: Secret\nstringData:\n  password: "${password}"\n`,
});

/** As the first release wrote it for these files, when it removed other parts of them. */
const baseline = {
  version: 1,
  findings: [
    "40080b4ad57c09ae",
    "33a6e2cec65d4703",
    "03cccbd4f5d49278",
    "9d15572623bc8bd3",
    "bedede768c2f175c",
    "90ec93328da46865",
  ].map((fingerprint) => ({ fingerprint })),
};
const reported = async (change) =>
  (await review(await changeOf(change), { baseline })).findings.map(({ file }) => file).sort();

it("still accepts the secrets of a stored baseline", async () => {
  const { findings, suppressed } = await review(await changeOf(files()), { baseline });
  expect([findings, suppressed.length]).toEqual([[], 6]);
});

it("accepts no other value in their place", async () => {
  const other = madeUpSecrets(1);
  const rotated = files(other.password);
  rotated["more-in-line.js"] = rotated["more-in-line.js"].replace(made.awsSecret, other.awsSecret);
  expect(await reported(rotated)).toEqual([
    "fallback.properties",
    "more-in-line.js",
    "quoted.yml",
    "same.py",
  ]);
});

it("accepts no further copy of one", async () => {
  expect(await reported({ "same.py": files()["same.py"].repeat(2) })).toEqual(["same.py"]);
});

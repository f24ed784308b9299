import { anyOf } from "@codelens/git/internal";

export const isTest = anyOf(
  /(^|\/)(tests?|__tests__|__mocks__|specs?|e2e|fixtures?|testdata)\//,
  /[._-](tests?|spec)\.\w+$|(^|\/)(test_[^/]*|tests?\.\w+|conftest\.py)$/,
);

export const isProse = anyOf(
  /\.(md|mdx|rst|adoc)$/,
  /(^|\/)(LICENSE|NOTICE|AUTHORS|CHANGELOG)[^/]*$/,
);

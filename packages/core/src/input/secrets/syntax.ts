/** What a file's path says about how values are written in it. */
export interface Syntax {
  /** Values may stand without quotes, as in YAML, a shell script or a manual. */
  hasBareValues: boolean;
  /** Settings may be written `name value`, anywhere in a line. */
  hasDirectives: boolean;
  /** `"$name"` may be a variable. */
  expandsDollar: boolean;
  /** Keys such as `password` hold a label there. */
  isTranslation: boolean;
}

const BARE_VALUES =
  /(^|\/)(\.env[^/]*|[^/]*rc|(Docker|Container)file[^/]*|\.?[^/.]+)$|\.(env|ya?ml|ini|cfg|conf|config|cnf|cf|properties|toml|sh|bash|zsh|fish|bat|cmd|mk|j2|txt|mdx?|rst|adoc|[ct]sv|log|http|service|dockerfile|ldif|xcconfig|ovpn)$/i;
const TEMPLATE_SUFFIX = /(?<=\.\w+)\.(example|sample|dist|template|tmpl|tpl|erb|in|bak|orig)$/i;
const PLAIN_DOLLAR = /\.(py|ipynb|java|[cm]?[jt]sx?|go|cs|rs|rb|c|cc|cpp|h|swift|sql)$/i;

const LANGUAGE =
  "(ar|bg|bn|ca|cs|cy|da|de|el|en|eo|es|et|eu|fa|fi|fr|gl|he|hi|hr|hu|hy|id|it|ja|ka|kk|ko|lt|lv|mk|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|ta|th|tr|uk|ur|uz|vi|zh)([-_][a-z]{2,4})?";
const TRANSLATION = new RegExp(
  [
    "(^|/)(locales?|_locales|langs?|languages|i18n|l10n|translations?|locali[sz]ations?|[\\w-]+\\.lproj)/",
    "\\.(pot?|xlf|xliff|resx|resw|strings|xcstrings|arb|ftl)$",
    "(^|/)(strings\\.xml|(i18n|translations?|locales?|messages)([._-][\\w-]+)?\\.\\w+)$",
    // In a folder of settings, such a name is as likely that of a region or a service.
    `(^|/)(?<!(^|/)(config|conf|settings|deploy|env)/)${LANGUAGE}\\.(json|ya?ml|toml|ini|php|[jt]s|properties)$`,
  ].join("|"),
  "i",
);

export function syntaxOf(path: string): Syntax {
  const name = path.replace(TEMPLATE_SUFFIX, "");
  let isTranslation: boolean | undefined;
  return {
    hasBareValues: BARE_VALUES.test(path) || BARE_VALUES.test(name),
    hasDirectives: /\.(conf|cfg|cnf|cf)$/i.test(name),
    expandsDollar: !PLAIN_DOLLAR.test(name),
    // On demand, since the pattern is slow to compile and most files have no value to judge.
    get isTranslation() {
      isTranslation ??= TRANSLATION.test(name);
      return isTranslation;
    },
  };
}

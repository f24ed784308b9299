import { at } from "../../../facts/expressions.js";
import { INSTANCE, UNKNOWN } from "../../../facts/facts.js";
import { field, type Node } from "../../../facts/node.js";
import type { Statements } from "../../../facts/syntax.js";
import { FORMS } from "../../typescript/forms.js";
import { propSpellings } from "../../typescript/index.js";
import { shapes } from "../../typescript/shapes.js";
import { statement } from "../../typescript/statements.js";
import type { Framework } from "../reader/component-language.js";
import { componentIn, isTag, namesAtTop } from "../reader/component-tree.js";
import query from "./facts.scm";
import { pascalCase } from "./names.js";
import { keyOf, optionsIn, refineOptions, registeredIn, unreadSources } from "./options.js";
import { propsByName, propsOf, propsValue } from "./props.js";
import { forwardsUndeclared, references, takesUndeclared } from "./references.js";
import { OPTIONS, SETUP_MARK, translateVue } from "./translate.js";

const withProps = (forms: typeof FORMS = {}): typeof FORMS => ({
  ...forms,
  call_expression: (node, read) =>
    propsValue(node, read) ?? (forms.call_expression ?? FORMS.call_expression)?.(node, read),
});

export const vue: Framework = {
  name: "vue",
  translate: translateVue,
  query,
  syntax: {
    forms: withProps(FORMS),
    shapes: {
      ...shapes,
      forms: withProps(shapes.forms),
      heritage: (node, read) =>
        unreadSources(node)?.map(() => ({})) ?? shapes.heritage?.(node, read) ?? [],
    },
    refine: refineOptions,
    statement(node, out) {
      statement(node, out);
      if (node.parent?.type === "program" && !node.nextSibling) bindTemplateNames(node.parent, out);
    },
  },
  propsOf,
  takesUndeclared,
  forwardsUndeclared,
  references,
  otherSpellings: propSpellings,
};

/** With `<script setup>`, a template sees the script's names and the props. Otherwise it sees the instance. */
function bindTemplateNames(root: Node, out: Statements): void {
  const markup = componentIn(root)?.markup;
  if (!markup) return;
  const options = optionsIn(root);
  for (const entry of registeredIn(options)) {
    const [name, value] = [pascalCase(keyOf(entry)), out.read(field(entry, "value"))];
    out.bind(name, at(markup, ...(value?.chain ?? [UNKNOWN])));
  }
  if (root.namedChildren.some(({ text }) => text === SETUP_MARK)) {
    for (const [name, { chain }] of propsByName(root, out.read))
      if (!namesAtTop(root).has(name)) out.bind(name, at(markup, ...chain));
    return;
  }
  const names = markup.descendantsOfType(["identifier", "shorthand_property_identifier"]);
  const tags = new Set(names.flatMap(({ parent, text }) => (isTag(parent) ? text : [])));
  for (const name of new Set(names.map(({ text }) => text)))
    if (!tags.has(name))
      out.bind(
        name,
        options === undefined ? at(markup, UNKNOWN) : at(markup, OPTIONS, INSTANCE, name),
      );
}

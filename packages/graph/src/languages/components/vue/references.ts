import type { ReferenceRules } from "../../../resolve/reference-rules.js";
import type { Snapshot } from "../../../resolve/snapshot.js";
import { hasKnownBases, hierarchyOf } from "../../../resolve/types.js";
import type { SourceFile } from "../../../resolve/values.js";
import { wordPattern } from "../../../resolve/word-pattern.js";
import { newCode } from "../../typescript/new-code.js";
import { references as typescript } from "../../typescript/references.js";
import { PROPS_TYPE } from "../reader/component-tree.js";
import { type Child, type Element, isElement } from "../reader/markup.js";
import { mayBeGlobalProperty, mayBeRegistered } from "./global-components.js";
import { isComponentTag, isDirective, isWrapperTag, spells } from "./names.js";
import { blocksOf, OPTIONS, templateAmong } from "./translate.js";

const MACRO = /^(define(Props|Emits|Expose|Model|Options|Slots)|withDefaults)$/;

export const references: Partial<ReferenceRules> = {
  isBuiltIn: (name) => MACRO.test(name) || typescript.isBuiltIn(name),
  mayHaveMember(type, member, isOnClass) {
    if (type.definition.name !== OPTIONS) return typescript.mayHaveMember(type, member, isOnClass);
    const word = wordPattern(member.name);
    // `mapState` and its kin list names as strings or keys.
    const mapped = new RegExp(
      `\\bmap[A-Z]\\w+\\((?:[^()]|\\([^()]{0,200}\\)){0,2000}${word}|\\bthis\\.${word}\\s*=[^=]`,
    );
    return (
      member.name[0] === "$" ||
      mapped.test(type.body) ||
      Boolean(type.definition.baseCount) ||
      /<script [^>]*\bsetup\b/.test(type.text)
    );
  },
  specialMethods:
    /^(data|setup|render|provide|(before[A-Z]\w+)|created|(un)?mounted|updated|destroyed|(de)?activated)$/,
  newCode: {
    ...newCode,
    spells,
    mayBeAmbient: (name, site, now) =>
      isDirective(name) || newCode.mayBeAmbient?.(name, site, now) === true,
  },
  unbound: typescript.unbound && {
    ...typescript.unbound,
    mayBeBound: (now, file, name, others) =>
      typescript.unbound?.mayBeBound(now, file, name, others) !== false ||
      mayBeProp(now, file, name) ||
      mayBeRegistered(now, file.path, name) ||
      mayBeGlobalProperty(now, file.path, name),
  },
};

/** A template sees its props by name, also those of a type from another file. */
function mayBeProp(now: Snapshot, file: SourceFile, name: string): boolean {
  const props = file.all.find(({ definition }) => definition.qualified === PROPS_TYPE);
  if (!props || !/^[a-z_]/.test(name)) return false;
  return (
    now.member({ instance: props }, name, { file, within: -1 }, false) !== undefined ||
    !hierarchyOf(now, props).every((each) => hasKnownBases(now, each))
  );
}

const OF_ANY_ELEMENT = /^(id|class|style|role|tabindex|hidden|lang|dir|(aria|data|on)[A-Z]\w*)$/;
const HAS_OWN_ATTRIBUTES =
  /^(a|button|input|textarea|select|form|label|img|svg|video|audio|iframe|progress|details|dialog|time)$/;
const OF_SOME_ELEMENTS =
  /^(title|disabled|type|name|value|placeholder|required|readonly|checked|multiple|auto[a-z]+|(min|max)(length)?|step|rows|cols|href|target|rel|download|src|alt|width|height|size|loading|for|action|method|open|fill|color)$/;

/** What a component does not declare falls through to its root element, where it may have a meaning. */
export function takesUndeclared(text: string, prop: string): boolean {
  const mayTakeIt = ({ name }: Element) =>
    isOfComponent(name)
      ? prop === "modelValue" || OF_SOME_ELEMENTS.test(prop)
      : HAS_OWN_ATTRIBUTES.test(name) && OF_SOME_ELEMENTS.test(prop);
  return (
    OF_ANY_ELEMENT.test(prop) ||
    /\$attrs\b|\buseAttrs\b|\battrs\s*[,}]|\bsetup\(\w+, \w+/.test(text) ||
    rootsOf(text).some(mayTakeIt)
  );
}

export const forwardsUndeclared = (text: string) =>
  rootsOf(text).some(({ name }) => isOfComponent(name));

const isOfComponent = (tag: string) => /^component$/i.test(tag) || isComponentTag(tag);

const rootsOf = (text: string) => rootsAmong(templateAmong(blocksOf(text))?.children ?? []);

const rootsAmong = (children: Child[]): Element[] =>
  children
    .filter(isElement)
    .flatMap((each) =>
      each.name === "template" || isWrapperTag(each.name) ? rootsAmong(each.children) : each,
    );

import { isCompound } from "../../../checks/leftover-names/text/name.js";
import { isClassLike, scopeOf } from "../../../facts/facts.js";
import { languageOf } from "../../../languages/languages.js";
import { Evaluator } from "../../../resolve/evaluator.js";
import { Inputs } from "../../../resolve/inputs.js";
import { moduleWordOf } from "../../../resolve/language.js";
import { Project } from "../../../resolve/project.js";
import { hierarchyOf } from "../../../resolve/types.js";
import { type Entity, siteAround } from "../../../resolve/values.js";
import { outlineOf } from "../../store/blobs.js";
import type { Target } from "../targets.js";
import type { View } from "../view.js";

/** A definition whose uses are looked for, with what tells them from those of its namesakes. */
export interface Subject extends Entity {
  evaluator: Evaluator;
  isMember: boolean;
  /** Whether code reads it with no call. */
  isProperty: boolean;
  /** Whether its name seldom stands for anything else. */
  isDistinctive: boolean;
  isDynamic: boolean;
  /** Its type and that type's ancestors. */
  hierarchy: Entity[];
  /** The names of those types, or else of its module. */
  holders: string[];
  /** The names of the unrelated types that have a member of its name. */
  rivals: string[];
}

function evaluatorOf(view: View): Evaluator {
  const tree = {
    languageOf,
    paths: [...view.files.keys()],
    outline(path: string) {
      const blob = view.files.get(path)?.blob;
      return blob && outlineOf(view.database, blob.id);
    },
    text: (path: string) => view.rawText(path),
    defining: (name: string) => view.defining(name),
  };
  return new Evaluator(new Project(tree, new Inputs(false)));
}

/** The type that has a definition as its member. */
function ownerOf(evaluator: Evaluator, entity: Entity): Entity | undefined {
  const { owner, parent = -1 } = entity.definition;
  if (owner) return evaluator.typeOf(evaluator.evaluate(owner, siteAround(entity)));
  const around = entity.file.all[parent];
  return around && isClassLike(around.definition.kind)
    ? evaluator.typeOf({ symbols: [around] })
    : undefined;
}

/** A decorated property, a getter, or a relation that an ORM also offers as a property. */
const PROPERTY = /^\s*(@[\w.]*property\b|(\w+ )*get \w+\()|\$this->(has|belongsTo|morph)\w+\(/m;

export function subjectOf(view: View, { path, symbol }: Target): Subject | undefined {
  const evaluator = view.derive(evaluatorOf);
  const entity = evaluator.project
    .file(path)
    ?.all.find(({ definition }) => definition.qualified === symbol);
  if (!entity) return undefined;
  const { language } = entity.file;
  const { name, kind, startLine, endLine } = entity.definition;
  const owner = ownerOf(evaluator, entity);
  const hierarchy = owner ? hierarchyOf(evaluator, owner) : [];
  const scope = scopeOf(entity.definition).split(".").at(-1);
  const holders = owner
    ? hierarchy.map(({ definition }) => definition.name)
    : [scope || moduleWordOf(language, path)];
  const text = view
    .rawText(path)
    .split("\n")
    .slice(Math.max(0, startLine - 2), endLine)
    .join("\n");
  return {
    ...entity,
    evaluator,
    isMember: owner !== undefined || kind === "method" || kind === "field",
    isProperty:
      !["function", "method"].includes(kind) ||
      language.syntax.callsWithoutArguments !== undefined ||
      PROPERTY.test(text),
    isDistinctive: isCompound(name),
    isDynamic: language.references?.isDynamic === true,
    hierarchy,
    holders,
    rivals: evaluator.project
      .definitionsNamed(name, language.rules)
      .flatMap((each) => ownerOf(evaluator, each)?.definition.name ?? [])
      .filter((each) => !holders.includes(each)),
  };
}

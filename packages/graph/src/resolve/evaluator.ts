import {
  BASE,
  CALL,
  type Chain,
  INSTANCE,
  ITEM,
  isCallable,
  isClassLike,
  isName,
  LIST,
  MODULE,
  NEW,
  OWN,
  positionOf,
  UNKNOWN,
  WHOLE_MODULE,
} from "../facts/facts.js";
import { extensionFor } from "./extensions.js";
import { freeName } from "./free-names.js";
import type { Rules } from "./language.js";
import { fullName, moduleMember, packageMember } from "./names.js";
import { prefixMember } from "./namespaces.js";
import type { Project } from "./project.js";
import { typeMember } from "./types.js";
import {
  type Entity,
  keyOf,
  OPAQUE,
  type Site,
  siteAround,
  symbolsOf,
  type Value,
} from "./values.js";

/** What comes before one of these is a type. */
const TYPE_STEPS = new Set<string | undefined>([INSTANCE, NEW, LIST]);

/** What a method gives that the project does not define. */
function libraryResult(receiver: Value, method: string, rules: Rules): Value | undefined {
  if (rules.transparentMethods?.includes(method)) return receiver;
  const [type, other] = symbolsOf(receiver);
  const gives = type?.definition.kind === "class" && !other && rules.classMethods?.get(method);
  return type && gives ? (gives === "item" ? { instance: type } : receiver) : undefined;
}

/** Follows chains through a project. `undefined` is something outside it. */
export class Evaluator {
  constructor(readonly project: Project) {}

  /** With `isCalled`, a method is preferred to a field of the same name. */
  evaluate(chain: Chain, site: Site, isCalled = false): Value | undefined {
    const calledAt = (index: number) =>
      index + 1 < chain.length ? chain[index + 1] === CALL : isCalled;
    const { rules } = site.file.language;
    let value = this.head(chain[0] ?? UNKNOWN, site, calledAt(0), TYPE_STEPS.has(chain[1]));
    // An extension leads back into the project from a value outside it.
    for (let index = 1; (value || rules.extensions) && index < chain.length; index++) {
      const step = chain[index] as string;
      if (value && "symbols" in value && value.isUnion) value = OPAQUE;
      else if (!isName(step)) value = value && this.operate(value, step, site);
      else {
        const isMethod = chain[index + 1] === CALL;
        const gives = isMethod && rules.listMethods?.get(step);
        const items: Value | undefined = value && gives ? this.itemsOf(value) : undefined;
        let found = items ? undefined : value && this.member(value, step, site, calledAt(index));
        if (rules.extensions && !items && (!found || "opaque" in found || "namespace" in found)) {
          const receiver = { value, chain: chain.slice(0, index) };
          found = extensionFor(this, receiver, step, site, calledAt(index)) ?? found;
        }
        const result: Value | undefined = items
          ? gives === "item"
            ? items
            : { list: items }
          : value && isMethod && !found
            ? libraryResult(value, step, rules)
            : undefined;
        if (result) index++;
        value = result ?? found;
      }
    }
    return value;
  }

  private operate(value: Value, step: string, site: Site): Value | undefined {
    if (step === CALL) return this.result(value);
    if (step === NEW || step === INSTANCE) return this.instanceOf(value);
    if (step === LIST) return { list: value };
    if (step === ITEM) return this.itemOf(value);
    if (step === BASE) return "instance" in value ? { ...value, inheritedOnly: true } : OPAQUE;
    return this.parameterType(value, positionOf(step) ?? 0, site);
  }

  member(value: Value, name: string, site: Site, isCalled: boolean): Value | undefined {
    if ("opaque" in value) return value;
    if ("list" in value) return undefined;
    if ("module" in value) return moduleMember(this, value.module, name, isCalled);
    if ("folder" in value) return packageMember(this, value.folder, name, site);
    if ("namespace" in value) return prefixMember(this, value.namespace, name, site, isCalled);
    if ("instance" in value) {
      const { instance, inheritedOnly } = value;
      return typeMember(this, instance, name, { site, isCalled, inheritedOnly });
    }
    const [symbol] = value.symbols as [Entity];
    const own = typeMember(this, symbol, name, { site, isCalled, isOnClass: true });
    if (own) return own;
    const { kind } = symbol.definition;
    const { hasGlobalNames, selfNames } = symbol.file.language.rules;
    if (isClassLike(kind)) return selfNames?.includes(name) ? value : undefined;
    if (kind === "namespace")
      return hasGlobalNames ? { namespace: `${fullName(symbol)}.${name}` } : undefined;
    // A variable, or a function that is read as a property.
    const held = this.held(symbol);
    return held && this.member(held, name, site, isCalled);
  }

  /** What a module is when it is called or built on: the value that it exports as a whole. */
  whole(value: Value | undefined): Value | undefined {
    return value && "module" in value
      ? (moduleMember(this, value.module, WHOLE_MODULE) ?? value)
      : value;
  }

  /** The type itself, past aliases and extension blocks. */
  typeOf(value: Value | undefined): Entity | undefined {
    const whole = this.whole(value);
    if (!whole || !("symbols" in whole)) return undefined;
    // Where a type and a function or variable share a name, the type is meant.
    const symbol =
      whole.symbols.find(({ definition }) => isClassLike(definition.kind)) ??
      (whole.symbols[0] as Entity);
    const { kind, value: target } = symbol.definition;
    if (!target || !["extension", "type", "variable"].includes(kind)) return symbol;
    const site = siteAround(symbol);
    return (
      this.project.remember(`type ${keyOf(symbol)}`, () =>
        this.typeOf(this.evaluate(target, site)),
      ) ?? symbol
    );
  }

  /** The inline function type that a value has. */
  signatureOf(value: Value): Entity | undefined {
    const symbol = symbolsOf(value)[0];
    const isHolder = symbol && ["variable", "field"].includes(symbol.definition.kind);
    const held = isHolder ? this.held(symbol) : value;
    const type = held && "instance" in held ? held.instance : undefined;
    return type?.definition.kind === "function" && type.definition.name === "" ? type : undefined;
  }

  /** What a function, or the constructor of a class, takes at a position. */
  private parameterType(value: Value, position: number, site: Site): Value | undefined {
    const [symbol, other] = symbolsOf(value);
    const constructorName =
      symbol?.definition.kind === "class" && symbol.file.language.rules.constructorName;
    const constructors =
      symbol &&
      typeof constructorName === "string" &&
      this.member({ instance: symbol }, constructorName, site, true);
    const callee = symbolsOf(constructors || undefined)[0] ?? this.signatureOf(value) ?? symbol;
    const chain = callee?.definition.parameterTypes?.[position];
    if (!callee || !chain || other) return OPAQUE;
    const overloads = callee.file.symbols.get(callee.definition.qualified) ?? [];
    if (overloads.length > 1) return OPAQUE;
    return this.project.remember(`takes ${keyOf(callee)} ${position}`, () =>
      this.evaluate(chain, { file: callee.file, within: callee.index }),
    );
  }

  private head(head: string, site: Site, isCalled: boolean, isType: boolean): Value | undefined {
    const { file } = site;
    if (head === UNKNOWN) return OPAQUE;
    if (head[0] === MODULE) {
      const find = () => file.language.rules.module(head.slice(1), file.path, this.project);
      return this.project.remember(`${head} ${file.path}`, find);
    }
    if (head[0] !== OWN) return freeName(this, head, site, { isCalled, isType });
    const symbol = file.all[Number(head.slice(1))];
    if (symbol?.definition.kind !== "extension") return symbol && { symbols: [symbol] };
    return { symbols: [this.typeOf({ symbols: [symbol] }) ?? symbol] };
  }

  private itemOf(value: Value): Value | undefined {
    const held = "symbols" in value ? this.held(value.symbols[0] as Entity) : value;
    return held && ("list" in held ? held.list : OPAQUE);
  }

  /** `undefined` for anything but a collection. */
  private itemsOf(value: Value): Value | undefined {
    const symbol = symbolsOf(value)[0];
    const held = symbol && !isClassLike(symbol.definition.kind) ? this.held(symbol) : value;
    return held && "list" in held ? held.list : undefined;
  }

  private instanceOf(value: Value): Value | undefined {
    if ("list" in value) return { list: this.instanceOf(value.list) ?? OPAQUE };
    if ("namespace" in value) return undefined;
    const type = this.typeOf(value);
    return type ? { instance: type } : OPAQUE;
  }

  private result(callee: Value): Value | undefined {
    const value = this.whole(callee);
    if (!value || "namespace" in value) return undefined;
    const signature = this.signatureOf(value);
    if (signature) return this.held(signature);
    if (!("symbols" in value)) return OPAQUE;
    const [symbol] = value.symbols as [Entity];
    const { kind } = symbol.definition;
    const isReader = kind === "field" && symbol.file.language.syntax.callsWithoutArguments;
    if (isCallable(kind) || isReader) return this.held(symbol);
    const type = this.typeOf(value);
    return type && (kind === "type" || isClassLike(type.definition.kind))
      ? { instance: type }
      : OPAQUE;
  }

  /** What a variable holds, or a function returns. */
  held(symbol: Entity): Value | undefined {
    const chain = symbol.definition.value;
    const overloads = symbol.file.symbols.get(symbol.definition.qualified) ?? [];
    const isOtherOverload = ({ definition: { kind, value } }: Entity) =>
      isCallable(symbol.definition.kind) &&
      isCallable(kind) &&
      value &&
      String(value) !== String(chain);
    if (!chain || (!symbol.file.language.syntax.hoists && overloads.some(isOtherOverload)))
      return OPAQUE;
    return this.project.remember(`held ${keyOf(symbol)}`, () => {
      const value = this.evaluate(chain, { file: symbol.file, within: symbol.index });
      if (value && "symbols" in value && value.isUnion) return OPAQUE;
      const next = symbolsOf(value)[0];
      // Followed here, where a cycle of variables is noticed.
      const isVariable = next && ["variable", "field", "type"].includes(next.definition.kind);
      if (isVariable && next.definition.value) return this.held(next);
      return next && isCallable(next.definition.kind) ? OPAQUE : value;
    });
  }
}

import { isDistinctive } from "../../facts/facts.js";
import type { ReferenceRules } from "../../resolve/reference-rules.js";
import { hasWord } from "../../resolve/word-pattern.js";

/** The types of the standard library after which a project often names a type or a property. */
const BUILT_INS =
  /^(Action|Array|Attribute|Color|Console|Convert|DateTime|Directory|Encoding|Enum|Environment|Exception|File|Func|Guid|HttpClient|HttpContext|Index|IsExternalInit|List|Lock|Math|Object|Path|Process|Random|Range|Regex|Stream|String|Task|Thread|TimeProvider|Timer|Type|Uri|Version|ILogger)$/;

/** With those of a nullable value and a task, which read as what they hold. */
const OF_EVERY_OBJECT =
  /^(Equals|GetHashCode|ToString|GetType|MemberwiseClone|Deconstruct|HasFlag|CompareTo|HasValue|GetValueOrDefault|ConfigureAwait)$/;

/** A generator or a markup file adds a part of its own to such a partial class. */
const HAS_GENERATED_PART =
  /\[(ObservableProperty|RelayCommand|Reactive|Generate\w*|Inject|Parameter)\b|\b(InitializeComponent|ComponentBase)\b/;

/** These bring no members but those that a class has to write itself. */
const PLAIN_BASE =
  /(^|\.)(I(Async)?Disposable|IEquatable|IComparable|ICloneable|I?Request|INotification)$/;
const COMMON_MEMBERS =
  /^(Id|Name|Type|Value|Key|Count|Length|Message|Data|Title|Text|Content|Context|User(Name)?|Email|Request|Response|Url|Options|Logger|Database|Items?|Keys|Values|Add(Range)?|Remove(At|All|Range)?|Clear|Contains(Key)?|Any|All|(First|Last)(OrDefault)?|Where|Select|To(List|Array)|Get|Set|Find|Update|Close|Dispose\w*|Flush\w*|(Read|Write)(Line|Byte)?(Async)?|SaveChanges(Async)?|Ok|NotFound|BadRequest|On[A-Z]\w*)$/;

/** How the extensions start that libraries give to every type. */
const OF_LIBRARIES =
  /^(Should|Returns|Received|DidNot|Throws|When|Clear|To|As|Is|With|Adapt|Map|Dump|Deep|Clone|Serialize|Verify|Humanize|Get(Attribute|Custom|Description|Display))/;

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  mayHaveMember: ({ definition, text }, { name }) =>
    OF_EVERY_OBJECT.test(name) ||
    (/\bpartial\b/.test(definition.signature) && HAS_GENERATED_PART.test(text)),
  newCode: {
    typeKeywords: ["class", "record", "struct", "interface", "enum"],
    // A task that is not awaited has members and extensions of its own.
    mayBeMisread: ({ chain, receiver, line, text }) =>
      chain.at(-3)?.endsWith("Async") === true &&
      !hasWord(line, "await") &&
      !text.includes(`${receiver} = await `),
    mayBeImplied: ({ name, holder, isCalled }) =>
      "namespace" in holder ||
      // What is awaited reads as its result.
      /^(Result|Value|Exception|GetAwaiter|ContinueWith|Wait\w*|Is(Completed\w*|Faulted|Canceled))$/.test(
        name,
      ) ||
      (isCalled && (!isDistinctive(name) || OF_LIBRARIES.test(name))),
  },
  outsideBases: {
    known: (base) => (PLAIN_BASE.test(base) ? { members: /^Dispose(Async)?$/ } : undefined),
    commonMembers: COMMON_MEMBERS,
    overrides: (text) => /^[ \t]*(\w+ )*(override|new) /m.test(text.split(/[{=]/, 1)[0] ?? ""),
    marksOverrides: true,
  },
  hasKeywordArguments: true,
  impliedConstructor: ([heading = ""]) => (/\bpartial\b/.test(heading) ? undefined : { list: [] }),
};

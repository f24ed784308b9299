import type { ReferenceRules } from "../../resolve/reference-rules.js";

/** The types of the standard library after which a project often names a type or a property. */
const BUILT_INS =
  /^(Action|Array|Attribute|Color|Console|Convert|DateTime|Directory|Encoding|Enum|Environment|Exception|File|Func|Guid|HttpClient|HttpContext|Index|IsExternalInit|List|Lock|Math|Object|Path|Process|Random|Range|Regex|Stream|String|Task|Thread|TimeProvider|Timer|Type|Uri|Version|ILogger)$/;

const OF_EVERY_OBJECT =
  /^(Equals|GetHashCode|ToString|GetType|MemberwiseClone|Deconstruct|HasFlag|CompareTo|HasValue)$/;

/** A generator or a markup file adds a part of its own to such a partial class. */
const HAS_GENERATED_PART =
  /\[(ObservableProperty|RelayCommand|Reactive|Generate\w*|Inject|Parameter)\b|\b(InitializeComponent|ComponentBase)\b/;

/** These bring no members but those that a class has to write itself. */
const PLAIN_BASE =
  /(^|\.)(I(Async)?Disposable|IEquatable|IComparable|ICloneable|I?Request|INotification)$/;
const COMMON_MEMBERS =
  /^(Id|Name|Type|Value|Key|Count|Length|Message|Data|Title|Text|Content|Context|User(Name)?|Email|Request|Response|Url|Options|Logger|Database|Items?|Keys|Values|Add\w*|Remove\w*|Clear|Contains\w*|Any|All|First\w*|Last\w*|Where|Select|To[A-Z]\w*|Get|Set|Find|Update|Close|Dispose\w*|Flush\w*|Read\w*|Write\w*|Save\w*|Ok|NotFound|BadRequest|On[A-Z]\w*)$/;

export const references: ReferenceRules = {
  isBuiltIn: (name) => BUILT_INS.test(name),
  mayHaveMember: ({ definition, text }, { name }) =>
    OF_EVERY_OBJECT.test(name) ||
    (/\bpartial\b/.test(definition.signature) && HAS_GENERATED_PART.test(text)),
  outsideBases: {
    known: (base) => (PLAIN_BASE.test(base) ? { members: /^Dispose(Async)?$/ } : undefined),
    commonMembers: COMMON_MEMBERS,
    overrides: (text) => /^[ \t]*(\w+ )*(override|new) /m.test(text.split(/[{=]/, 1)[0] ?? ""),
    marksOverrides: true,
  },
  hasKeywordArguments: true,
  impliedConstructor: ([heading = ""]) => (/\bpartial\b/.test(heading) ? undefined : { list: [] }),
};

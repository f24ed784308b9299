import type { KnownBase, ReferenceRules } from "../../resolve/reference-rules.js";
import { wordPattern } from "../../resolve/word-pattern.js";

const anyOf = (...names: string[]) => new RegExp(`^(${names.join("|")})$`);

const OF_PYDANTIC =
  "_(iter|abc_impl|(copy|get|calculate|settings|setattr|sa)_\\w+)|model_\\w+|Config|dict|json|copy|schema(_json)?|parse_(obj|raw|file)|from_orm|construct|validate|update_forward_refs|settings_customise_sources";
const OF_DJANGO_MODELS =
  "_(meta|state|\\w+_(manager|cache)|(get|set|do|save|check|perform|is|prepare|validate|parse|assign)_\\w+)|id|pk|objects|Meta|DoesNotExist|NotUpdated|MultipleObjectsReturned|a?(save|delete|refresh_from_db)|save_base|(full_)?clean|clean_fields|validate_(unique|constraints)|check|from_db|serializable_value|prepare_database_save|\\w+_error_message|get_(\\w+_(display|order)|(next|previous)_(by_\\w+|in_order)|deferred_fields|constraints)|set_\\w+_order|\\w+_set";
const OF_TESTS =
  "_([a-z]+[A-Z]\\w*|outcome|subtest|cleanups|(pre|post|fixture|assert|databases|type|overridden|class|enter)_\\w+)|assert\\w*|fail\\w*|(async)?([sS]etUp|[tT]earDown)\\w*|\\w+Cleanups?|enter\\w*Context|subTest|skipTest|maxDiff|longMessage|id|run|debug|shortDescription";

const KNOWN: [RegExp, KnownBase][] = [
  [
    /^pydantic\b.*\.Base(Model|Settings)$|^pydantic_settings\.BaseSettings$/,
    { members: anyOf(OF_PYDANTIC) },
  ],
  [
    /^sqlmodel\.SQLModel$/,
    { members: anyOf(OF_PYDANTIC, "metadata|sqlmodel_update"), makesFields: true },
  ],
  [
    /^django\.(contrib\.gis\.)?db\.models\.Model$/,
    { members: anyOf(OF_DJANGO_MODELS), makesFields: true },
  ],
  [
    /^sqlalchemy\.orm\.DeclarativeBase$/,
    { members: anyOf("_\\w+|metadata|registry|query"), makesFields: true },
  ],
  [
    /^(django\.test\.(Simple|Transaction)?|rest_framework\.test\.API)TestCase$/,
    {
      members: anyOf(
        "(async_)?client(_class)?|(modify_)?settings|captureOnCommitCallbacks",
        OF_TESTS,
      ),
      makesFields: true,
    },
  ],
  [/^unittest\.\w*TestCase$/, { members: anyOf(OF_TESTS) }],
];

export const outsideBases: ReferenceRules["outsideBases"] = {
  known: (base) => KNOWN.find(([pattern]) => pattern.test(base))?.[1],
  commonMembers: anyOf(
    OF_TESTS,
    // Models, views, forms and serializers.
    "id|pk|objects|query|save|delete|create|update|clean|validate|is_valid|errors|data|fields|instance|initial|model|queryset|request|user|object|args|kwargs|client|settings|dispatch|post|email|username|password|(first|last)_name|is_(active|staff|superuser|authenticated|anonymous)",
    "get_(queryset|object|context_data|form\\w*|initial|serializer\\w*|success_url|template_names|permissions|urls|fields|(full|short)_name)|form_(in)?valid|perform_\\w+|has_\\w*perm\\w*|to_(representation|internal_value|python|dict|json)|template_name|\\w+_class(es)?",
    // Collections, streams, threads and visitors.
    "get|set|put|pop|add|append|extend|insert|remove|clear|copy|count|index|keys|values|items|setdefault|format|encode|decode|name|value|read\\w*|write\\w*|flush|open|close|send|connect|start|stop|join|handle|execute|render|reset|log|logger|config|visit\\w*|generic_visit|on_\\w+",
  ),
  overrides: (text, name) =>
    new RegExp(
      `@(\\w+\\.)?override\\b|ignore\\[(override|assignment)|\\bsuper\\([^()]*\\)\\.${wordPattern(name)}|\\.${wordPattern(name)}\\(self\\b`,
    ).test(text),
};

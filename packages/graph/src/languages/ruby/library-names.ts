// What Ruby and Rails define, of the names that a project is likely to have defined too.

const anyOf = (names: string) => new RegExp(`^(${names.split(/\s+/).join("|")})[?!=]?$`);

const CONSTANTS = anyOf(`Array Base64 BigDecimal CSV Class Comparable Data Date DateTime Digest Dir
  Enumerable Errno Exception FalseClass File FileUtils Float Hash IO Integer JSON Kernel Logger Math
  Method Module Monitor Mutex Net NilClass Numeric Object OpenStruct Pathname Proc Process Queue
  Random Range Regexp Set Signal Singleton String Struct Symbol Tempfile Thread Time Timeout TrueClass
  URI YAML ENV Rails Rack Mail I18n ERB Acti(ve|on)(Record|Model|Support|Job|Storage|Controller|View|Dispatch|Mailer)
  (Argument|Standard|Runtime|Type|Name|Key|NotImplemented)Error`);

export const isBuiltIn = (name: string) => CONSTANTS.test(name);

export const OF_EVERY_OBJECT = anyOf(`initialize new name class hash inspect to_s to_json as_json
  to_param to_query to_yaml eql equal nil is_a blank present presence in try tap then send display dup
  clone freeze frozen method methods object_id respond_to instance_values with extend include included
  inherited descendants subclasses constants format open print puts p system sleep rand test select
  warn load require loop fail raise caller`);

export const OF_RECORDS = anyOf(`id all any many none one empty exists first last second take count
  sum average minimum maximum ids pluck pick where order reorder limit offset group joins includes
  distinct unscoped merge find(_\\w+)? create(_\\w+)? build update(_all|_columns?|_attributes?)? save
  destroy(_all|ed|_by)? delete(_all|_by)? touch reload lock transaction valid invalid validate errors
  attributes assign_attributes changed changes persisted new_record readonly increment decrement toggle
  slice cache_key table_name primary_key connection logger model_name human_attribute_name to_key
  to_partial_path serializable_hash default_scope`);

export const OF_CONTROLLERS =
  anyOf(`params request response session cookies flash headers logger head
  render(_to_string)? redirect_(to|back\\w*) send_(data|file) notice alert helpers t l translate
  action_name controller_name default_url_options url_options reset_session \\w+_(path|url)
  current_\\w+ authenticate\\w* authorize\\w* \\w*signed_in sign_(in|out) policy\\w*`);

export const COMMON_MEMBERS = anyOf(`call run perform(_\\w+)? setup teardown each map size length
  count first last to_a to_h keys values fetch get post put patch delete message options config logger
  errors valid attributes params object context render mail close read write start stop assert\\w*
  refute\\w* \\w+_(path|url)`);

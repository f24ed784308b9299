; JavaScript is read with this query too, by the TSX grammar.

(function_declaration name: (_) @name return_type: (_)? @type) @define.function
(generator_function_declaration name: (_) @name) @define.function
(function_signature name: (_) @name return_type: (_)? @type) @define.function
(class_declaration name: (_) @name) @define.class
(abstract_class_declaration name: (_) @name) @define.class
(interface_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(type_alias_declaration name: (_) @name value: (object_type)) @define.interface
(type_alias_declaration name: (_) @name value: (_) @type) @define.type
(internal_module name: (identifier) @name) @define.namespace
(method_definition name: (_) @name return_type: (_)? @type) @define.method
(abstract_method_signature name: (_) @name return_type: (_)? @type) @define.method
(class_body (method_signature name: (_) @name return_type: (_)? @type) @define.method)
(interface_body (method_signature name: (_) @name return_type: (_)? @type) @define.method)
(interface_body (property_signature name: (_) @name type: (_)? @type) @define.field)
(type_alias_declaration
  value: (object_type (property_signature name: (_) @name type: (_)? @type) @define.field))
(enum_body name: (_) @define.field)
(enum_assignment name: (_) @name) @define.field

; The language's `refine` makes these functions or classes where their value is one.
(variable_declarator name: (identifier) @name type: (_)? @type value: (_)? @value) @define.variable
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @define.field
(export_statement "default" @name value: [(function_expression) (arrow_function) (class) (object) (call_expression)] @value) @define.variable
(pair key: (property_identifier) @name value: [(function_expression) (arrow_function)] @value) @define.method
(assignment_expression
  left: (member_expression object: (this) property: (_) @name) right: (_) @value) @define.field
(assignment_expression
  left: (member_expression object: [(identifier) (member_expression)] @owner property: (_) @name)
  right: [(function_expression) (arrow_function) (class)] @value) @define.method
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) type: (_) @type @name) @define.field

(required_parameter pattern: (identifier) @name type: (_)? @type) @define.local
(optional_parameter pattern: (identifier) @name type: (_)? @type) @define.local
(required_parameter
  pattern: (object_pattern (shorthand_property_identifier_pattern) @local @key) type: (_) @type)
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @local @key
    (pair_pattern key: (property_identifier) @key value: (identifier) @local)])
  value: (_) @value)
(call_expression
  function: (member_expression object: (call_expression function: (import)) @value)
  arguments: (arguments . (arrow_function parameters: (formal_parameters . (required_parameter pattern: [
    (identifier) @local
    (object_pattern (shorthand_property_identifier_pattern) @local @key)])))))
(shorthand_property_identifier_pattern) @local
(pair_pattern value: (identifier) @local)
(array_pattern (identifier) @local)
(rest_pattern (identifier) @local)
(assignment_pattern left: (identifier) @local)
(arrow_function parameter: (identifier) @local)
(function_expression name: (identifier) @local)
(catch_clause parameter: (identifier) @local)
(for_in_statement kind: _ left: (identifier) @local)
(type_parameter name: (_) @define.typeParameter)

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)
 (function_type) (call_signature) (construct_signature) (method_signature) (index_signature)] @scope
(arrow_function) @scope.closure
[(function_expression) (generator_function)] @scope.function
(return_statement (_) @return)

[(import_statement) (export_statement)] @statement
(assignment_expression left: (member_expression object: [(identifier) (member_expression)])) @statement

(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause (_) @base)
(decorator [(identifier) (member_expression)]) @use
[(identifier) (type_identifier) (shorthand_property_identifier) (nested_type_identifier)
 (member_expression) (call_expression) (new_expression)] @use

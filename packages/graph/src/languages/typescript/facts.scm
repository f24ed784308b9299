; JavaScript is read with this query too, by the TSX grammar.
; `refine` fills in the names, types and values that these patterns leave open.

[(function_declaration) (generator_function_declaration) (function_signature)] @define.function
[(class_declaration) (abstract_class_declaration)] @define.class
(interface_declaration) @define.interface
(enum_declaration) @define.enum
(type_alias_declaration) @define.type
(internal_module) @define.namespace
[(method_definition) (abstract_method_signature) (method_signature)] @define.method
[(public_field_definition) (property_signature) (enum_assignment) (assignment_expression)] @define.field
(enum_body name: (_) @define.field)
(variable_declarator name: (identifier) @name type: (_)? @type value: (_)? @value) @define.variable
(export_statement "default" @name value: (_) @value) @define.variable
(pair key: (property_identifier) @name value: [(function_expression) (arrow_function)] @value) @define.method
(required_parameter [(accessibility_modifier) "readonly"] type: (_) @type @name) @define.field

(required_parameter pattern: (identifier) @name type: (_)? @type) @define.local
(optional_parameter pattern: (identifier) @name type: (_)? @type) @define.local
(required_parameter
  pattern: (object_pattern (shorthand_property_identifier_pattern) @local @key) type: (_) @type)
(variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @local @key
    (pair_pattern key: (property_identifier) @key value: (identifier) @local)])
  value: (_) @value)
(shorthand_property_identifier_pattern) @local
(pair_pattern value: (identifier) @local)
(array_pattern (identifier) @local)
(rest_pattern (identifier) @local)
(assignment_pattern left: (identifier) @local)
(arrow_function parameter: (identifier) @local)
(function_expression name: (identifier) @local)
(catch_clause parameter: (identifier) @local)
(for_in_statement kind: _ left: (identifier) @local)
(for_in_statement kind: _ left: (identifier) @local operator: "of" right: (_) @items)
(type_parameter name: (_) @define.typeParameter)

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)
 (function_type) (call_signature) (construct_signature) (method_signature) (index_signature)] @scope
(arrow_function) @scope.closure
[(function_expression) (generator_function)] @scope.function
(return_statement (_) @return)

[(import_statement) (export_statement) (assignment_expression) (import)] @statement

(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause (_) @base)
(type_alias_declaration value: (intersection_type (_) @base))
(decorator [(identifier) (member_expression)]) @use
[(identifier) (type_identifier) (shorthand_property_identifier) (nested_type_identifier)
 (member_expression) (call_expression) (new_expression)] @use

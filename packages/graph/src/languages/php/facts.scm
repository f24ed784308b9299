(namespace_definition name: (_) @name body: (_)) @define.namespace
(function_definition name: (_) @name return_type: (_)? @type) @define.function
(class_declaration name: (_) @name) @define.class
(anonymous_class "class" @name) @define.class
(interface_declaration name: (_) @name) @define.interface
(trait_declaration name: (_) @name) @define.trait
(enum_declaration name: (_) @name) @define.enum
(method_declaration name: (_) @name return_type: (_)? @type) @define.method
(const_element . (name) @name) @define.variable
(enum_case name: (_) @name) @define.field
(property_declaration type: (_)? @type (property_element name: (_) @name)) @define.field
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name)) @define.field
(assignment_expression
  left: (member_access_expression object: (variable_name) @_this name: (name) @name) right: (_) @value
  (#eq? @_this "$this")) @define.field

(simple_parameter type: (_)? @type name: (_) @local)
(property_promotion_parameter type: (_)? @type name: (_) @local)
(catch_clause type: (_) @type name: (_) @local)
(assignment_expression left: (variable_name) @local right: (_) @value)
(foreach_statement "as" (variable_name) @local)
(pair (variable_name) @local)

[(anonymous_function) (arrow_function)] @scope.closure
(return_statement (_) @return)

[(namespace_use_declaration) (require_expression) (require_once_expression) (include_expression)
 (include_once_expression)] @statement
(namespace_definition !body) @statement

(base_clause (_) @base)
(class_interface_clause (_) @base)
(use_declaration [(name) (qualified_name)] @base)
(binary_expression "instanceof" right: [(name) (qualified_name)] @use)
(scoped_call_expression scope: [(name) (qualified_name)] @use)
(class_constant_access_expression . [(name) (qualified_name)] @use)
(attribute . [(name) (qualified_name)] @use)
[(named_type) (function_call_expression) (member_call_expression) (nullsafe_member_call_expression)
 (scoped_call_expression) (object_creation_expression) (class_constant_access_expression)
 (member_access_expression)] @use

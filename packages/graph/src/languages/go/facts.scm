(function_declaration name: (_) @name result: (_)? @type) @define.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name result: (_)? @type) @define.method
(method_elem name: (_) @name result: (_)? @type) @define.method
(type_spec name: (_) @name type: (struct_type)) @define.struct
(type_spec name: (_) @name type: (interface_type)) @define.interface
(type_spec name: (_) @name) @define.class
(type_alias name: (_) @name type: (_) @type) @define.type
(type_spec type: (struct_type (field_declaration_list
  (field_declaration name: (_) @name type: (_) @type) @define.field)))
(type_spec type: (struct_type (field_declaration_list
  (field_declaration !name type: [(type_identifier) @name (qualified_type name: (_) @name)] @type) @define.field)))
(var_spec name: (identifier) @name type: (_)? @type) @define.variable
(var_spec . name: (_) @name value: (expression_list . (_) @value)) @define.variable
(const_spec name: (identifier) @name type: (_)? @type) @define.variable

(short_var_declaration
  left: (expression_list . (identifier) @local) right: (expression_list . (_) @value))
(short_var_declaration left: (expression_list (identifier) @local) right: (_) @value)
(parameter_declaration name: (_) @local type: (_) @type)
(variadic_parameter_declaration name: (_) @local)
(range_clause left: (expression_list (_) (identifier) @local) right: (_) @items)
(range_clause left: (expression_list . (identifier) @local))
(receive_statement left: (expression_list (identifier) @local))
(type_switch_statement alias: (expression_list (identifier) @local))
(type_parameter_declaration name: (_) @define.typeParameter)

[(block) (func_literal) (function_type) (if_statement) (for_statement) (expression_switch_statement)
 (type_switch_statement) (expression_case) (type_case) (default_case) (communication_case)] @scope

[(package_clause) (import_spec)] @statement

(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base))))
(type_spec type: (interface_type (type_elem . (_) @base .)))
(keyed_element key: (literal_element (identifier) @ignore))
[(identifier) (type_identifier) (qualified_type) (selector_expression) (call_expression)
 (type_conversion_expression)] @use

(namespace_declaration name: (_) @name) @define.namespace
(class_declaration name: (_) @name) @define.class
(record_declaration "struct" name: (_) @name) @define.struct
(record_declaration name: (_) @name) @define.class
(struct_declaration name: (_) @name) @define.struct
(interface_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(delegate_declaration name: (_) @name) @define.type
(method_declaration returns: (_) @type name: (_) @name) @define.method
(local_function_statement type: (_) @type name: (_) @name) @define.function
(constructor_declaration name: (_) @name) @define.method
(property_declaration type: (_) @type name: (_) @name) @define.field
(event_declaration type: (_) @type name: (_) @name) @define.field
(field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @define.field
(event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @define.field
(enum_member_declaration name: (_) @name) @define.field

; A primary constructor, whose parameters the whole type sees.
(class_declaration (parameter_list) @define.method)
(record_declaration (parameter_list) @define.method)
(struct_declaration (parameter_list) @define.method)
(class_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
(struct_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))

(variable_declaration type: (_) @type (variable_declarator name: (_) @local))
(variable_declarator name: (_) @local "=" (_) @value .)
(parameter type: (_)? @type name: (_) @local)
(parameter_list name: (_) @local)
(receiver_parameter type: (_) @type name: (_) @local)
(implicit_parameter) @local
(foreach_statement type: (_) @type left: (identifier) @local right: (_) @items)
(catch_declaration type: (_) @type name: (_) @local)
(declaration_expression type: (_) @type name: (_) @local)
(declaration_pattern type: (_) @type name: (_) @local)
(recursive_pattern type: (_)? @type name: (_) @local)
(var_pattern name: (_) @local)
(list_pattern name: (_) @local)
(tuple_pattern name: (_) @local)
(parenthesized_variable_designation name: (_) @local)
(from_clause name: (_) @local (_) @items .)
(let_clause . (identifier) @local)
(join_clause (identifier) @local . "in")
(join_into_clause (identifier) @local)
(query_expression (identifier) @local)
(type_parameter name: (_) @define.typeParameter)

[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_body)
 (switch_expression_arm) (query_expression) (extension_declaration)] @scope
[(lambda_expression) (anonymous_method_expression) (indexer_declaration) (operator_declaration)
 (conversion_operator_declaration)] @scope.closure

[(using_directive) (file_scoped_namespace_declaration) (namespace_declaration)] @statement
(method_declaration parameters: (parameter_list . (parameter (modifier) @_this)) (#eq? @_this "this")) @statement
(extension_body (_) @statement)

(base_list [(identifier) (generic_name) (qualified_name)] @base)
(primary_constructor_base_type type: (_) @base)

(argument name: (_) @ignore)
(attribute_argument name: (_) @ignore)
(tuple_element name: (_) @ignore)
(labeled_statement . (identifier) @ignore)
(goto_statement (identifier) @ignore)
(anonymous_object_creation_expression (identifier) @ignore . "=")
[(identifier) (qualified_name) (alias_qualified_name) (member_access_expression) (conditional_access_expression)
 (invocation_expression) (object_creation_expression) (implicit_object_creation_expression)
 (constructor_initializer)] @use
(base_list (argument_list) @use)
(primary_constructor_base_type (argument_list) @use)

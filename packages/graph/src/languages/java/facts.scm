(class_declaration name: (_) @name) @define.class
(record_declaration name: (_) @name) @define.class
(interface_declaration name: (_) @name) @define.interface
(annotation_type_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(object_creation_expression (class_body) @name) @define.class
(method_declaration type: (_) @type name: (_) @name) @define.method
(annotation_type_element_declaration type: (_) @type name: (_) @name) @define.method
(constructor_declaration name: (_) @name) @define.method
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @define.field
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @define.field
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @define.method))
(enum_constant name: (_) @name) @define.field

(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @local value: (_)? @value))
(formal_parameter type: (_) @type name: (_) @local)
(spread_parameter (variable_declarator name: (_) @local))
(catch_formal_parameter (catch_type) @type name: (_) @local)
(enhanced_for_statement type: (_) @type name: (_) @local)
(resource type: (_) @type name: (_) @local value: (_) @value)
(instanceof_expression right: (_) @type name: (_) @local)
(type_pattern (_) @type (identifier) @local)
(lambda_expression parameters: (identifier) @local)
(inferred_parameters (identifier) @local)
(type_parameter (type_identifier) @define.typeParameter)

[(block) (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause)
 (try_with_resources_statement) (switch_block)] @scope

[(package_declaration) (import_declaration)] @statement

(superclass (_) @base)
(type_list (_) @base)
(object_creation_expression type: (_) @base (class_body))
(element_value_pair key: (_) @ignore)
[(identifier) (type_identifier) (scoped_type_identifier) (field_access) (method_invocation)
 (method_reference) (explicit_constructor_invocation) (object_creation_expression)] @use

; Follows the query of C.

(class_specifier name: (_) @name body: (_)) @define.class
(namespace_definition name: (_) @name) @define.namespace
(alias_declaration name: (_) @name type: (_) @type) @define.type

(optional_parameter_declaration type: (_) @type declarator: (_) @name) @define.local
(for_range_loop type: (_) @type declarator: (_) @name) @define.local
(structured_binding_declarator (identifier) @local)

[(lambda_expression) (for_range_loop) (catch_clause) (if_statement)] @scope

[(using_declaration) (namespace_alias_definition)] @statement

(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(parameter_declaration declarator: (abstract_function_declarator)) @use
[(qualified_identifier) (new_expression)] @use

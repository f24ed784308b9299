(class_declaration "interface" name: (_) @name) @define.interface
(class_declaration (modifiers (class_modifier) @_enum) name: (_) @name (#eq? @_enum "enum")) @define.enum
(class_declaration name: (_) @name) @define.class
(object_declaration name: (_) @name) @define.class
(object_literal "object" @name) @define.class
(type_alias type: (_) @name "=" (_) @type .) @define.type
(function_declaration name: (_) @name ":" . (_) @type) @define.function
(function_declaration name: (_) @name) @define.function
(primary_constructor) @define.method
(secondary_constructor "constructor" @name) @define.method
(class_parameter (identifier) @name ":" . (_) @type) @define.field
(property_declaration (variable_declaration (identifier) @name ":" (_) @type .)) @define.variable
(property_declaration (variable_declaration (identifier) @name) "=" . (_) @value) @define.variable
(property_declaration (variable_declaration (identifier) @name)) @define.variable
(enum_entry (identifier) @name) @define.field
; The class by which Java knows the file's functions.
(file_annotation (constructor_invocation (user_type) @_annotation (value_arguments (value_argument (string_literal) @name @type)))
  (#eq? @_annotation "JvmName")) @define.type

(function_value_parameters (parameter (identifier) @local ":" (_) @type .))
(for_statement (variable_declaration (identifier) @local) "in" . (_) @items)
(when_subject (variable_declaration (identifier) @local) (_) @value .)
(variable_declaration (identifier) @local ":" (_) @type .)
(variable_declaration (identifier) @local)
(catch_block (identifier) @local (user_type) @type)
(setter (identifier) @local)
; Stands for `it`.
(lambda_literal "{" @local)
(type_parameter (identifier) @define.typeParameter)

[(block) (for_statement) (catch_block) (when_expression)] @scope
[(lambda_literal) (anonymous_function) (getter) (setter)] @scope.closure
(call_expression [(identifier) @_scoping (navigation_expression (identifier) @_scoping .)
    (call_expression . (identifier) @_scoping)]
  (annotated_lambda) @scope.receiver (#any-of? @_scoping "apply" "run" "with"))

[(package_header) (import)] @statement
(function_declaration "." name: (_)) @statement
(property_declaration "." (variable_declaration)) @statement

(function_declaration (function_body "=" (_) @return))

(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base) (explicit_delegation . (user_type) @base)])

(value_argument (identifier) @ignore . "=")
(function_type_parameters (parameter . (identifier) @ignore))
(companion_object name: (_) @ignore)
(return_expression label: (_) @ignore)
(labeled_expression (identifier) @ignore)
(this_expression (identifier) @ignore)
[(user_type) (identifier) (navigation_expression) (call_expression) (infix_expression)
 (constructor_invocation) (constructor_delegation_call)] @use

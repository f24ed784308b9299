; `@name` is a whole declarator here, in which the language's `refine` finds the name.

(function_definition type: (_)? @type declarator: (_) @name) @define.function
(declaration type: (_)? @type declarator: (_) @name) @define.variable
(field_declaration type: (_) @type declarator: (_) @name) @define.field
(type_definition type: (struct_specifier !name body: (_)) declarator: (type_identifier) @name) @define.struct
(type_definition type: (_) @type declarator: (_) @name) @define.type
(struct_specifier name: (_) @name body: (_)) @define.struct
(union_specifier name: (_) @name body: (_)) @define.struct
(enum_specifier name: (_) @name body: (_)) @define.type
(enumerator name: (_) @name) @define.variable
(preproc_def name: (_) @name value: (_)) @define.macro
(preproc_function_def name: (_) @name) @define.macro

(parameter_declaration type: (_) @type declarator: (_) @name) @define.local
(preproc_params (identifier) @ignore)

[(compound_statement) (for_statement)] @scope

(preproc_include) @statement

[(identifier) (type_identifier) (field_expression) (call_expression)] @use

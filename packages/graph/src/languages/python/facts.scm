(function_definition name: (_) @name return_type: (_)? @type) @define.function
(class_definition name: (_) @name) @define.class
(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @define.variable
(assignment
  left: (attribute object: (identifier) @_self attribute: (_) @name) type: (_)? @type right: (_)? @value
  (#eq? @_self "self")) @define.field
(pattern_list (identifier) @define.variable)
(tuple_pattern (identifier) @define.variable)

(typed_parameter . (identifier) @local type: (_) @type)
(typed_default_parameter name: (_) @local type: (_) @type)
(with_item value: (as_pattern . (_) @value alias: (as_pattern_target (identifier) @local)))
(as_pattern_target (identifier) @local)
(parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(default_parameter name: (identifier) @local)
(list_splat_pattern (identifier) @local)
(dictionary_splat_pattern (identifier) @local)
(list_pattern (identifier) @local)
(for_statement left: (identifier) @local right: (_) @items)
(for_in_clause left: (identifier) @local right: (_) @items)
(named_expression name: (_) @local value: (_) @value)

[(lambda) (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

(return_statement (_) @return)

[(import_statement) (import_from_statement)] @statement

(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
(keyword_argument name: (_) @ignore)
(decorator [(identifier) (attribute)]) @use
[(identifier) (attribute) (call)] @use

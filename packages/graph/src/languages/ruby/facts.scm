(class name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @define.class
(module name: [(constant) @name (scope_resolution scope: (_)? @owner name: (_) @name)]) @define.namespace
(method name: (_) @name) @define.method
(singleton_method name: (_) @name) @define.method
(alias name: (_) @name) @define.method
(call !receiver method: (identifier) @_macro arguments: (argument_list (simple_symbol) @define.field @value)
  (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor" "delegate"))
(call !receiver method: (identifier) @_macro arguments: (argument_list . (simple_symbol) @define.field @value)
  (#any-of? @_macro "scope" "belongs_to" "has_one" "has_many" "has_and_belongs_to_many"))
(call !receiver method: (identifier) @_macro arguments: (argument_list . (simple_symbol) @name)
  (#any-of? @_macro "alias_method" "define_method")) @define.method
(assignment left: (constant) @name right: (_) @value) @define.variable
(assignment left: (instance_variable) @name right: (_) @value) @define.field
(operator_assignment left: (instance_variable) @name right: (_) @value) @define.field

(assignment left: (identifier) @local right: (_) @value)
(operator_assignment left: (identifier) @local right: (_) @value)
(left_assignment_list (identifier) @local)
(method_parameters (identifier) @local)
(block_parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(destructured_parameter (identifier) @local)
(exception_variable (identifier) @local)
(for pattern: (identifier) @local)
(optional_parameter name: (_) @local)
(keyword_parameter name: (_) @local)
(splat_parameter name: (_) @local)
(hash_splat_parameter name: (_) @local)
(block_parameter name: (_) @local)
(keyword_pattern key: (_) @local !value)
(keyword_pattern value: (identifier) @local)
(array_pattern (identifier) @local)
(as_pattern name: (_) @local)

[(block) (do_block) (lambda)] @scope
; What a concern defines in these is its own.
(call !receiver method: (identifier) @_hook block: (_) @scope.none (#any-of? @_hook "included" "class_methods"))

(call !receiver method: (identifier) @_loader
  (#any-of? @_loader "require" "require_relative" "autoload")) @statement

(identifier (#any-of? @statement "private" "protected" "public")) @statement

(method body: (body_statement (_) @return .))
(singleton_method body: (body_statement (_) @return .))
(return (argument_list (_) @return))

(superclass (_) @base)
(call !receiver method: (identifier) @_mixer arguments: (argument_list [(constant) (scope_resolution)] @base)
  (#any-of? @_mixer "include" "extend" "prepend"))
[(identifier) (constant) (scope_resolution) (call) (super) (simple_symbol)] @use

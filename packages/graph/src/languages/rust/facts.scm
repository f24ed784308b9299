(function_item name: (_) @name return_type: (_)? @type) @define.function
(function_signature_item name: (_) @name return_type: (_)? @type) @define.function
(struct_item name: (_) @name) @define.struct
(union_item name: (_) @name) @define.struct
(enum_item name: (_) @name) @define.enum
(trait_item name: (_) @name) @define.trait
(type_item name: (_) @name type: (_) @type) @define.type
(mod_item name: (_) @name body: (_)) @define.namespace
(impl_item "impl" @name type: (_) @type) @define.extension
(const_item name: (_) @name type: (_) @type) @define.variable
(static_item name: (_) @name type: (_) @type) @define.variable
(struct_item body: (field_declaration_list (field_declaration name: (_) @name type: (_) @type) @define.field))
(enum_variant name: (_) @name) @define.field
(macro_definition name: (_) @name) @define.macro

(let_declaration pattern: (identifier) @local type: (_)? @type value: (_)? @value)
(parameter pattern: (identifier) @local type: (_) @type)
(let_condition pattern: (tuple_struct_pattern type: (_) @_wrapper . (identifier) @local) value: (_) @value
  (#any-of? @_wrapper "Some" "Ok"))
(closure_parameters (identifier) @local)
(for_expression pattern: (identifier) @local value: (_) @items)
(tuple_struct_pattern type: (_) (identifier) @local)
(tuple_pattern (identifier) @local)
(slice_pattern (identifier) @local)
(ref_pattern (identifier) @local)
(mut_pattern (identifier) @local)
(reference_pattern (identifier) @local)
(field_pattern pattern: (identifier) @local)
(shorthand_field_identifier) @local
(type_parameter name: (_) @define.typeParameter)

[(block) (closure_expression) (for_expression) (if_expression) (while_expression) (match_arm)] @scope

[(use_declaration) (extern_crate_declaration)] @statement
(mod_item !body) @statement

(impl_item trait: (_) @base)
(trait_item bounds: (trait_bounds (_) @base))
(token_tree (identifier) @ignore)
(attribute (identifier) @ignore)
(lifetime (identifier) @ignore)
[(identifier) (type_identifier) (scoped_identifier) (scoped_type_identifier) (field_expression)
 (call_expression) (macro_invocation)] @use

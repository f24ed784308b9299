
; `refine` keeps those that are members of a component's options.
(pair key: (property_identifier) @name) @define.field
(object (shorthand_property_identifier) @define.field)
(pair value: (array (string (string_fragment) @define.field)))

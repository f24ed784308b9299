[(jsx_opening_element) (jsx_self_closing_element)] @use
(jsx_closing_element name: (identifier) @ignore)
(jsx_closing_element name: (member_expression property: (_) @ignore))

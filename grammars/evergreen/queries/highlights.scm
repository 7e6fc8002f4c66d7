; Instructions

(mnemonic) @function.builtin
(group_end) @keyword
[(update_flag) (predicate_select) (masked)] @keyword
[(bank_swizzle) (output_modifier) (setting)] @attribute

; Operands

[(register) (relative_register)] @variable
(forwarded) @variable.builtin
[(constant) (cache_lock) (literal)] @constant
(name) @constant.builtin
[(number) (literal_value) (buffer)] @number
(operand ["-" "|" "+"] @operator)

; Labels, directives and headers

[(label) (address) (literal_symbol)] @label
(clause_header) @keyword.directive
(directive_name) @keyword.directive
(string) @string

; Remarks and punctuation

[(comment) (encoding)] @comment
"," @punctuation.delimiter

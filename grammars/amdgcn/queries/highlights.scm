; Operands

(symbol) @constant
[(register) (register_file) (half)] @variable
(register_range "]" @variable)
(modifier_name) @attribute
(call . (symbol) @function.call)
(integer) @number
(float) @number.float
(string) @string

; Instructions, labels and directives

(mnemonic) @function.builtin
"::" @keyword
(label) @label
[(directive_name) (hash_line)] @keyword.directive
(metadata) @string.special

; Remarks and punctuation

[(comment) (dump_header)] @comment
"," @punctuation.delimiter

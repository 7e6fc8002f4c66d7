; Instructions

(mnemonic) @function.builtin
(modifier) @attribute
(suffix) @attribute
(guard ["@" "!"] @keyword)

; Scheduling

(control_code) @string.special
(scheduling_token) @string.special

; Operands

(register) @variable
(uniform_register) @variable.builtin
(predicate) @variable.parameter
(uniform_predicate) @variable.parameter
(barrier) @variable.builtin
(space) @type
(operand (symbol) @constant.builtin)
(relocation) @keyword

; Literals

(integer) @number
(float) @number.float
(string) @string

; Labels, directives and headers

(label) @label
(reference (symbol) @label)
(directive_name) @keyword.directive
["Function :" "code for"] @keyword.directive
(function_header name: (symbol) @function)
(chip_header chip: (symbol) @constant)
(dump_header) @comment

; Remarks

[(comment) (hash_comment)] @comment
(tag) @keyword.directive
(block) @string.special
(address) @comment
(encoding) @comment
(annotation) @comment.documentation

; Punctuation

(operand ["-" "~" "!" "|"] @operator)
(memory ["+" "-"] @operator)
["," ";"] @punctuation.delimiter
["[" "]" "(" ")" "{" "}"] @punctuation.bracket
"`" @punctuation.special

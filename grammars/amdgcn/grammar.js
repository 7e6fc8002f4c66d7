// AMD GCN, CDNA and RDNA assembly, as LLVM prints it and as people write it for LLVM's assembler.
// The grammar knows shapes, not opcodes. Commas between operands are optional, as they are for the assembler.

const sep1 = (rule, separator) => seq(rule, repeat(seq(separator, rule)));

// GNU's order, from the loosest. It is not C's.
const OPERATORS = [['||'], ['&&'], ['==', '!=', '<>', '<', '<=', '>', '>='], ['+', '-'], ['|', '^', '&', '!'], ['*', '/', '%', '<<', '>>']];
const UNARY = OPERATORS.length + 2;

// In the body of a macro, a name may hold \argument, \@, \+ or \().
const NAME = /([A-Za-z_.$]|\\[\w@+]|\\\(\))([\w.$]|\\[\w@+]|\\\(\))*/;

module.exports = grammar({
  name: 'amdgcn',

  // The newline is no extra: it ends every statement, so that a half-typed line spoils only itself.
  extras: $ => [/[ \t\f\v\u00a0\ufeff]/, $.comment],

  rules: {
    source_file: $ => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _newline: _ => /\r\n?|\n/,

    _line: $ => choice(
      seq(repeat1($.label), optional($._statement)),
      $._statement,
      $.metadata,
      $.hash_line,
      $.dump_header,
    ),

    _statement: $ => choice($.instruction, $.directive, $.assignment),

    comment: _ => token(choice(/(;|\/\/)[^\r\n]*/, /\/\*([^*]|\*+[^*/])*\*+\//)),
    hash_line: _ => /#([^\r\n]|\\\r?\n)*/, // a comment, or a line for C's preprocessor
    dump_header: _ => /[^\s;][^\r\n;]*:\s+file format [\w-]+|Disassembly of section [^\r\n]*|\.\.\./,

    // YAML, whose keys look like directives. It ends at the first `.end_`.
    metadata: _ => /\.amdgpu_metadata([^.]|\.+[^.e]|\.+e[^.n]|\.+en[^.d]|\.+end[^._])*\.+end_amdgpu_metadata/,

    label: _ => token(choice(
      seq(choice(NAME, /\d+/, /"[^"\r\n]*"/), /[ \t]*:/),
      /([0-9a-f]{8,16} )?<[^\r\n]+>:/, // llvm-objdump's
    )),

    directive: $ => seq($.directive_name, repeat(choice($.string, $.integer, $.float, $.register, $.symbol, $._punctuation))),
    directive_name: _ => /\.([A-Za-z_]|[248]byte)([\w.$]|\\[\w@+]|\\\(\))*/,
    _punctuation: _ => /[-,()\[\]{}+*\/%@=|&^<>~!:?']/,

    assignment: $ => seq(alias($.mnemonic, $.symbol), '=', $._expression),

    instruction: $ => seq($._half, optional(seq('::', $._half))),
    _half: $ => seq($.mnemonic, repeat(choice(',', $._operand, $.modifier))),
    mnemonic: _ => /([A-Za-z_$]|\\[\w@+])([\w.$]|\\[\w@+]|\\\(\))*/,

    modifier: $ => prec(1, seq(alias($.symbol, $.modifier_name), ':', choice($._expression, $.list))),

    _operand: $ => choice($._register, $.list, $.structure, $.absolute, $.negated, $._expression),
    _register: $ => choice($.register, $.register_range),
    // Where two tokens match the same text the earlier rule wins, so this one stands before `symbol`.
    register: _ => /v\d+\.[lh]|([vsa]|acc|ttmp)\d+/,
    register_range: $ => seq(
      alias(/([vsa]|acc|ttmp)[ \t]*\[/, $.register_file),
      $._expression,
      optional(seq(':', $._expression)),
      ']',
      optional(alias(token.immediate(/\.[lh]/), $.half)),
    ),
    list: $ => seq('[', sep1($._operand, ','), ']'),
    structure: $ => seq('{', optional(sep1($.modifier, ',')), '}'), // as in {id: 1, size: 4}
    absolute: $ => seq('|', optional('-'), choice($._register, $.list, $.symbol, $.integer, $.float, $.call, $.group), '|'),
    negated: $ => seq('-', choice($._register, $.list, $.absolute)),

    _expression: $ => choice($.integer, $.float, $.symbol, $.string, $.call, $.group, $.unary, $.binary),
    call: $ => prec(UNARY + 1, seq($.symbol, '(', optional(sep1($._operand, ',')), ')')),
    group: $ => seq('(', $._expression, ')'),
    unary: $ => prec(UNARY, seq(choice('-', '+', '~', '!'), $._expression)),
    binary: $ => choice(
      ...OPERATORS.map((operators, rank) => prec.left(rank + 2, seq($._expression, operators.length > 1 ? choice(...operators) : operators[0], $._expression))),
    ),

    integer: _ => /(0[xX][0-9a-fA-F]+|0[bB][01]+|\d+)[uU]?[lL]{0,2}|'([^'\\\r\n]|\\[^\r\n])'/,
    float: _ => /\d+\.\d*([eE][-+]?\d+)?|\.\d+([eE][-+]?\d+)?|\d+[eE][-+]?\d+|0[xX][0-9a-fA-F]+(\.[0-9a-fA-F]*)?[pP][-+]?\d\d?\d?/,
    string: _ => /"([^"\\\r\n]|\\[^\r\n])*"(@\w+)*/, // in an expression, the name of a symbol
    // With a relocation, as in g@rel32@lo. A digit in front makes a numbered label, as in 1b, or a dimension.
    symbol: _ => token(choice(seq(NAME, repeat(/@\w+/)), /\d+[bfD]\w*/)),
  },
});

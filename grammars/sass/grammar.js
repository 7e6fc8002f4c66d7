// NVIDIA SASS as nvdisasm, cuobjdump and CuAssembler write it.
// The grammar knows shapes, not opcodes: an unknown mnemonic parses, and a rule explains it.

const sep1 = (rule, separator) => seq(rule, repeat(seq(separator, rule)));

module.exports = grammar({
  name: 'nvidia_sass',

  // The newline is no extra: it ends every statement, so that a half-typed line spoils only itself.
  extras: $ => [/[ \t\f\v\u00a0\ufeff]/, $.address, $.encoding, $.comment, $.hash_comment, $.annotation],

  rules: {
    source_file: $ => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _newline: _ => /\r\n?|\n/,

    _line: $ => choice(
      seq($.label, optional($._statement)),
      $._statement,
      $.function_header,
      $.chip_header,
      $.dump_header,
      $.tag,
      $.block,
    ),

    _statement: $ => choice($.instruction, $.directive, $.unfinished, '}'),

    // Without this node, error recovery would take the next line for the rest of the instruction.
    unfinished: $ => choice($.control_code, seq(optional($.control_code), choice($.guard, seq('@', optional('!'))))),

    // Where two tokens match the same text the earlier rule wins, so these two stand before `comment`.
    address: _ => token(choice(
      /\/\*[0-9a-fA-F]+\*\//,
      /([*=]+>[ \t]*)?0x[0-9a-f]+ <[^\r\n]*\+\d+>:/, // cuda-gdb
      /Instr \d+ @ 0x[0-9a-f]+ \(\d+\) -/, // NVBit
    )),
    encoding: _ => /\/\*[ \t]*0x[0-9a-fA-F]{16}[ \t]*\*\//,

    // A block comment cannot hold `/*`: one left open must not swallow the address of the next instruction.
    comment: _ => token(choice(
      /\/\/[^\r\n]*/,
      /\/\*[^\r\n*]*\*+([^\r\n/*][^\r\n*]*\*+)*\//,
      /\/\*([^*/]|\*+[^*/]|\/+[^*/])*\/*\*+\//,
    )),
    hash_comment: _ => /#[^\r\n]*/, // of maxas and TuringAs
    annotation: _ => /\(\*([^*\r\n]|\*+[^*)\r\n])*\*+\)/,

    // Headers of cuobjdump and Triton

    function_header: $ => seq(alias(/Function[ \t]*:|function[ \t]+:/, 'Function :'), field('name', alias($._rest, $.symbol))),
    chip_header: $ => seq(alias(/code for[ \t]/, 'code for'), field('chip', alias($._rest, $.symbol))),
    _rest: _ => /[^\s/][^\r\n/]*/,
    dump_header: _ => token(choice(
      /Fatbin [a-z]+ code:/,
      /[a-z][A-Za-z_]*( [a-z]+)? =[^\r\n]*/,
      /member [^\r\n]*:/,
      /Resource usage:|Function [^\s:]+:|[A-Z]+:\d+( [A-Z]+(\[\d+\])?:\d+)*/,
      /compressed|has debug info/,
      /====+|\.\.\.+/,
    )),

    // maxas and TuringAs: a table or a script is one token

    block: _ => token(choice(
      /<(CODE|REGS|PARAMS|CONSTS|COMMENT|REGISTER_MAPPING|CONSTANT_MAPPING)>([^<]|<+[^</])*<+\/\w+>/i,
      /\[-\s([^-]|-+[^-\]])*-+\]/,
      /\[\+\s([^+]|\++[^+\]])*\++\]/,
    )),
    tag: _ => /<\/?[A-Za-z_]+([ \t][^<>\r\n]*)?>/,

    // Labels and directives

    // The last kind is Compiler Explorer's demangled name.
    label: _ => /[A-Za-z_.$][\w.$@#]*:|"[^"\r\n]*":|[A-Za-z_$][^\r\n;/`(@]*\([^\r\n;/`]*\)[\w $]*:/,

    directive: $ => seq(field('name', $.directive_name), repeat($._argument)),
    directive_name: _ => /\.[A-Za-z_][\w.]*/,
    _argument: $ => choice($.string, $.integer, $.float, alias($._name, $.symbol), $._punctuation, $._division, $.bit_field),
    // Data that the linker fills in a part of: [20@lo(0x0)=image] is 20 bits of `image`, and 0 in the rest.
    bit_field: $ => seq('[', repeat1($._argument), ']'),
    // Apart from the punctuation, so that a comment left open is an error and not `/` and `*`.
    _division: $ => seq('/', choice($.integer, alias($._name, $.symbol), '(')),
    _punctuation: _ => choice(',', '(', ')', '+', '-', '*', '@', '=', '|', '&', '<', '>', '~', ';'),
    string: _ => /"([^"\\\r\n]|\\[^\r\n])*"/,

    // Instructions

    instruction: $ => seq(
      optional($.control_code),
      optional('{'), // before Volta, braces hold two instructions that issue together
      optional($.guard),
      $.mnemonic,
      repeat($.modifier),
      // BRX, RET and CALL put their target behind a register with no comma.
      optional(seq(sep1($.operand, ','), optional(alias($._target, $.operand)))),
      repeat($.scheduling_token),
      optional(';'),
      optional('}'),
    ),

    // Loose on purpose: a rule says which field is wrong.
    control_code: _ => token(choice(
      /\[[^\[\]\r\n]*:[^\[\]\r\n]*\]/,
      /[0-9a-fA-F-]{1,2}(:[0-9A-Za-z-]{1,2}){4}/,
    )),
    scheduling_token: _ => /&\w+(=(\{[\d, ]*\}|\w+))?|\?\w+/,

    guard: $ => seq('@', optional('!'), choice($.predicate, $.uniform_predicate)),
    mnemonic: _ => /[A-Za-z_]\w*/,
    modifier: _ => token.immediate(prec(1, /\.\w+/)),

    operand: $ => choice(
      seq(repeat(choice('-', '~', '!')), choice($._marked, seq('|', $._marked, '|', repeat($._suffix)))),
      // Not immediate, because nvdisasm prints a space behind +INF.
      seq(choice($.integer, $.float), repeat(alias(/\.[A-Za-z]\w*/, $.suffix))),
      $.reference,
      $.barrier_set,
      alias($._dotted_label, $.symbol),
    ),
    _marked: $ => seq(choice($._register, $.memory, $.symbol), repeat($._suffix)),
    _suffix: $ => alias($.modifier, $.suffix),
    _target: $ => choice($.integer, $.reference, $.symbol, $._register),

    _register: $ => choice($.register, $.uniform_register, $.predicate, $.uniform_predicate, $.barrier),
    register: _ => /[Rr](\d+|[Zz])/,
    uniform_register: _ => /[Uu][Rr](\d+|[Zz])/,
    predicate: _ => /[Pp](\d+|[Tt])/,
    uniform_predicate: _ => /[Uu][Pp](\d+|[Tt])/,
    barrier: _ => /([Gg]?[Ss])?[Bb]\d+/,

    memory: $ => seq(optional(alias($.symbol, $.space)), repeat1(seq('[', $._sum, ']'))),
    _sum: $ => seq($._term, repeat(choice(seq('+', $._term), seq('-', $.integer)))),
    _term: $ => choice(seq($._register, repeat($._suffix)), $.integer, $.reference, $.symbol),

    barrier_set: $ => seq('{', sep1($.integer, ','), '}'),

    // `(.L_x_0) names a label; 32@lo(name) is half of an address that the linker fills in.
    reference: $ => seq(choice('`', $.relocation), $._parenthesised),
    relocation: _ => /\d+@[a-z]+/,
    _parenthesised: $ => seq(
      '(',
      repeat1(choice(alias($._name, $.symbol), $.integer, $.string, '+', '-', '@', /[*&<>,:\[\]]/, $._parenthesised)),
      ')',
    ),

    integer: _ => /[+-]?(0[xX][0-9a-fA-F]+|\d+)/,
    float: _ => token(choice(
      /[+-]?\d+(\.\d+([eE][+-]?\d+)?|[eE][+-]?\d+)/,
      /[+-]?(INF|[QS]NAN|inf|[qs]nan)/,
      /0[fF][0-9a-fA-F]+/,
    )),

    // Without dots, or it would outrun `R0` in `R0.reuse`. SR_TID.X is a symbol with a suffix.
    symbol: _ => /[A-Za-z_$][\w$]*|[123][Dd]\w*/,
    _dotted_label: _ => /\.[A-Za-z_][\w.$]*/,
    _name: _ => /[A-Za-z_.$%][\w.$#]*/,
  },
});

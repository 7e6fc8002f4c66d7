// AMD R600 to Cayman assembly as LLVM's llc prints it.
// An instruction is a mnemonic and a loose row of parts: each class orders them its own way, and a FileCheck
// pattern may stop anywhere. Which parts fit is for the codec to say.

module.exports = grammar({
  name: 'evergreen',

  // The newline is no extra: it ends every statement, so that a half-typed line spoils only itself.
  extras: $ => [/[ \t\f\v\u00a0\ufeff]/, $.encoding, $.comment],

  rules: {
    source_file: $ => seq(repeat(seq(optional($._line), $._newline)), optional($._line)),

    _newline: _ => /\r\n?|\n/,

    _line: $ => choice($.label, $.directive, $.clause_header, $.literal_line, $.instruction),

    // Where two tokens match the same text, the earlier rule wins.
    encoding: _ => /; encoding: \[[^\r\n]*/,
    comment: _ => /;[^\r\n]*/,

    label: _ => /[A-Za-z_.$][\w.$@]*:|"[^"\r\n]*":/,

    directive: $ => seq($.directive_name, repeat(choice($.string, $.argument))),
    directive_name: _ => /\.[A-Za-z_][\w.]*/,
    string: _ => /"([^"\\\r\n]|\\[^\r\n])*"/,
    argument: _ => /[^\s";]+/,

    clause_header: _ => /(ALU|Fetch)[ \t]+clause[ \t]+starting[ \t]+at[ \t]+\d+[ \t]*:/i,

    literal_line: $ => seq($._literal, repeat(seq(',', optional($._literal)))),
    _literal: $ => choice($.literal_value, $.literal_symbol),
    literal_value: _ => /-?\d+[ \t]*\([-+.\w]+\)/,
    literal_symbol: _ => /@([A-Za-z_.$][\w.$]*|"[^"\r\n]*")([-+]\d+)?/,

    instruction: $ => seq(
      $.mnemonic,
      optional($.group_end),
      optional(seq($._part, repeat(choice($._part, $.output_modifier, ',')))),
    ),
    mnemonic: _ => /MUL[ \t]+NON-IEEE(_SAT)?|[A-Z_]\w*/i,
    group_end: _ => '*',

    _part: $ => choice(
      $.operand,
      $.update_flag,
      $.predicate_select,
      $.bank_swizzle,
      $.cache_lock,
      $.address,
      $.buffer,
      $.setting,
    ),

    operand: $ => seq(optional('-'), choice($._value, seq('|', $._value, '|')), optional($.masked), optional('+')),
    _value: $ => choice($.register, $.relative_register, $.constant, $.forwarded, $.literal, $.number, $.name),
    masked: _ => /\(MASKED\)/i,

    register: _ => /T\d+(\.\w+)?/i,
    relative_register: _ => /T\([ \t]*\d+[ \t]*\+[ \t]*AR\.x[ \t]*\)\.\w+/i,
    constant: _ => /KC\d+\[\d+\]\.\w+/i,
    forwarded: _ => /PV\.\w+|PS/i,
    literal: _ => /literal\.\w+/i,
    number: _ => /\d+(\.\d+)?/,

    update_flag: _ => /ExecMask|Pred/i,
    // Only behind a part, where `*` cannot be the end of the group.
    output_modifier: _ => /[*/][ \t]*\d+\.\d+/,
    // It outranks a name, because llc prints `Pred_sel_zeroBS:VEC_021` with no space.
    predicate_select: _ => token(prec(1, /Pred_sel_(zero|one|off)/i)),
    bank_swizzle: _ => /BS:[\w/]*/i,
    cache_lock: _ => /KC\d+\[(CB\d+:\d+-\d+)?\]/i,
    address: _ => /@\d+/,
    buffer: _ => /#\d+|RAT\(\d+\)/i,
    setting: _ => /[A-Z]+:\w+/i,

    name: _ => /[A-Z_]\w*(\.\w+)?/i,
  },
});

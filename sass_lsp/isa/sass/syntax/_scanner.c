/* The first look at each line of a listing. A call into Python for each would take most of a check's time.
 *
 * It knows the spellings that a whole listing may be written in, and leaves any other line to the reader in Python. It
 * judges nothing: what it cuts out of a line goes to tree-sitter as a template. _scanner.pyi describes the results.
 */

#include <Python.h>
#include <stdlib.h>
#include <string.h>

#define STARTS_WITH(text, prefix) (strncmp(text, prefix, sizeof prefix - 1) == 0)
#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\xc2\xa0"
#define TORN_HEX "/*0x*/" /* as in scripts.py */
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { LONGEST_LINE = 10000, LONGEST_TEMPLATE = 300, LONGEST_PIECE = 48, MOST_OPERANDS = 24 };
enum { HALF_DIGITS = 16, SCHED_DIGITS = 6, CONTROL_MASK = 0x1FFFF, MOST_LINES_A_ROW = 3 };
enum { OFFSETS, CODES, ADDRESSES, TEMPLATES, OPERANDS, WORDS, ROW_COLUMNS, LABELS = ROW_COLUMNS, COLUMNS };

typedef struct {
    const char *start, *end;
} Piece;

typedef struct {
    Piece label, code, sched, address, operands[MOST_OPERANDS];
    int operand_count, halves;
    char guard[sizeof "@!UP0"];
    char template[LONGEST_TEMPLATE + 16], word[2 * HALF_DIGITS + 1]; /* the word in hex, its high half first */
    size_t template_size;
} Row;

static int is_digit(char c) { return c >= '0' && c <= '9'; }
static int is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
static char upper(char c) { return is_letter(c) ? c & ~32 : c; }
static int is_word(char c) { return is_digit(c) || is_letter(c) || c == '_' || c == '$'; }
static int is_blank(char c) { return c == ' ' || c == '\t'; }
static int is_one_of(char c, const char *set) { return c && strchr(set, c); }
static const char *past_blanks(const char *text) { return is_blank(*text) ? text + strspn(text, " \t") : text; }

static size_t count_hex(const char *text) {
    size_t count = 0;
    while (is_digit(text[count]) || ((text[count] | 32) >= 'a' && (text[count] | 32) <= 'f')) count++;
    return count;
}

static const char *past_name(const char *text) {
    while (is_word(*text) || *text == '.') text++;
    return text;
}

/* NULL for a line that C cannot take as a string: it has a NUL or a lone surrogate. */
static const char *text_of(PyObject *line, Py_ssize_t *size) {
    const char *text = PyUnicode_AsUTF8AndSize(line, size);
    if (!text) PyErr_Clear();
    return text && strlen(text) == (size_t)*size ? text : NULL;
}

static const char *past_address(const char *text, Piece *digits) {
    if (!STARTS_WITH(text, "/*")) return text;
    size_t count = count_hex(text + 2);
    if (!count || count > HALF_DIGITS || !STARTS_WITH(text + 2 + count, "*/")) return text;
    *digits = (Piece){text + 2, text + 2 + count};
    return past_blanks(text + 4 + count);
}

static int append(PyObject *list, PyObject *item) {
    int status = item ? PyList_Append(list, item) : -1;
    Py_XDECREF(item);
    return status;
}

/* The outline */

/* An EIATTR_REGCOUNT record starts with the bytes 0x04 and 0x2f. */
static int is_data(const char *text) {
    if (STARTS_WITH(text, ".byte\t")) return !strstr(text, "0x2f") && !strstr(text, "0x2F");
    return STARTS_WITH(text, ".word\t") || STARTS_WITH(text, ".short\t") || STARTS_WITH(text, ".dword\t");
}

/* Blank, half of a word, or code or data behind an address. It leaves no comment open. */
static int is_plain(const char *line) {
    Piece digits;
    line = past_blanks(line);
    if (!STARTS_WITH(line, "/*")) return *line == '\0';
    if (!STARTS_WITH(line, "/* 0x")) {
        const char *rest = past_address(line, &digits);
        if (rest == line || *rest <= ' ' || *rest > '~' || (*rest == '.' && !is_data(rest))) return 0;
    }
    const char *last = line, *next;
    while ((next = strstr(last + 1, "/*"))) last = next;
    return strstr(last + 2, "*/") != NULL;
}

static PyObject *possible_landmarks(PyObject *Py_UNUSED(self), PyObject *lines) {
    Py_ssize_t count = PyList_Size(lines), size;
    PyObject *numbers = count < 0 ? NULL : PyList_New(0);
    for (Py_ssize_t index = 0; numbers && index < count; index++) {
        const char *line = text_of(PyList_GetItem(lines, index), &size);
        if (!(line && is_plain(line)) && append(numbers, PyLong_FromSsize_t(index)) < 0) Py_CLEAR(numbers);
    }
    return numbers;
}

/* Comments */

static const char *past_spaces(const char *text) {
    for (;;) {
        if (is_blank(*text)) text = past_blanks(text);
        else if (*text == '\f' || *text == '\v') text++;
        else if (STARTS_WITH(text, NO_BREAK_SPACE)) text += 2;
        else return text;
    }
}

static int starts_in_any_case(const char *text, const char *prefix) {
    while (*prefix && upper(*text) == *prefix) text++, prefix++;
    return !*prefix;
}

/* Keeps an address, half of a word, or cubit's @sched. False for what only resembles the last. */
static int note_comment(const char *start, const char *end, Row *row) {
    const char *text = past_blanks(start);
    size_t count = count_hex(start);
    if (count && count <= HALF_DIGITS && start + count == end) {
        if (!row->address.start && !row->template_size) row->address = (Piece){start, end};
    } else if (STARTS_WITH(text, "0x") && count_hex(text + 2) == HALF_DIGITS) {
        if (past_blanks(text + 2 + HALF_DIGITS) != end) return !memchr(text, '@', end - text);
        if (row->halves++ < 2) memcpy(row->word + (2 - row->halves) * HALF_DIGITS, text + 2, HALF_DIGITS);
    } else if ((text = memchr(start, '@', end - start)) && starts_in_any_case(text, "@S")) {
        if (text != past_spaces(start)) return *past_spaces(start) > ' ' && *past_spaces(start) <= '~';
        if (!starts_in_any_case(text, "@SCHED")) return 1;
        const char *number = past_spaces(text + 6);
        if (number == text + 6 || !starts_in_any_case(number, "0X") || row->sched.start) return 0;
        row->sched = (Piece){number + 2, number + 2 + (count = count_hex(number + 2))};
        return count && count <= SCHED_DIGITS && past_spaces(row->sched.end) == end;
    }
    return 1;
}

/* Spaces, comments and annotations. It stops at one that is open, holds another, or lists a jump's targets. */
static const char *past_gap(const char *text, Row *row) {
    for (const char *end;; text = end + 2) {
        text = past_spaces(text);
        if (STARTS_WITH(text, "//")) return text + strlen(text);
        if (STARTS_WITH(text, "/*")) {
            const char *next = strstr(text + 2, "/*");
            if (!(end = strstr(text + 2, "*/")) || (next && next < end) || STARTS_WITH(text, TORN_HEX)) return text;
            if (!note_comment(text + 2, end, row)) return text;
        } else if (STARTS_WITH(text, "(*")) {
            if (STARTS_WITH(text + 2, "\"BRANCH_") || STARTS_WITH(text + 2, "\"TARGET")) return text;
            /* With a colon, the grammar may take all up to it for a demangled label. */
            if (!(end = strstr(text + 2, "*)")) || text + strcspn(text, ":/") < end) return text;
        } else {
            return text;
        }
    }
}

/* Instructions */

static int is_in_code(char c) { return is_digit(c) || is_letter(c) || c == '-'; }

/* [B------:R-:W-:-:S01] or --:-:-:-:1 */
static const char *past_code(const char *text, Piece *code) {
    const char *end = text;
    if (*text == '[') {
        for (end++; is_in_code(*end) || is_blank(*end) || *end == ':';) end++;
        if (*end++ != ']' || !memchr(text, ':', end - text) || end - text > LONGEST_PIECE) return text;
    } else {
        if (!is_one_of(*text, HEX_DIGITS "-")) return text;
        end += 1 + is_one_of(text[1], HEX_DIGITS "-");
        for (int field = 0; field < 4; field++) {
            if (end[0] != ':' || !is_in_code(end[1])) return text;
            end += 2 + is_in_code(end[2]);
        }
        if (is_word(*end)) return text;
    }
    *code = (Piece){text, end};
    return end;
}

static const char *past_label(const char *text, Piece *label) {
    const char *end = is_one_of(*text, "._$") || is_letter(*text) ? past_name(text) : text;
    if (end == text || *end != ':' || STARTS_WITH(text, "Function:")) return text;
    if (end - text <= 2 && is_in_code(end[1])) return text; /* it may start a control code */
    *label = (Piece){text, end};
    return end + 1;
}

/* &req={0,1} &wr=0x2 ?trans1 */
static const char *past_tokens(const char *text, Piece *code) {
    for (code->start = text; is_one_of(*text, "&?"); text = past_spaces(code->end = text)) {
        for (text++; is_word(*text) || *text == '=';) text++;
        if (*text == '{') text += 1 + strspn(text + 1, DIGITS ", }");
    }
    return text;
}

/* Spells it as nvdisasm does, which has no @PT. */
static const char *past_guard(const char *text, char *guard) {
    if (*text != '@') return text;
    char *out = guard;
    const char *end = past_spaces(text + 1);
    *out++ = '@';
    if (*end == '!') *out++ = '!', end = past_spaces(end + 1);
    if (upper(*end) == 'U') *out++ = 'U', end++;
    int is_guard = upper(end[0]) == 'P' && (is_digit(end[1]) || upper(end[1]) == 'T') && !is_word(end[2]);
    if (is_guard) *out++ = 'P', *out++ = upper(end[1]);
    *(!is_guard || starts_in_any_case(text, "@PT") ? guard : out) = '\0';
    return is_guard ? end + 2 : text;
}

/* These four give the end of what they know, and else their argument. */
static const char *past_register(const char *text, const char **stand_in) {
    const char *end = text + (upper(*text) == 'U');
    char file = upper(*end);
    if (file == 'R') *stand_in = end > text ? "UR0" : "R0";
    else if (file == 'P') *stand_in = end > text ? "UP0" : "P0";
    else if (file == 'B' && end == text) *stand_in = "B0";
    else return text;
    size_t count = strspn(++end, DIGITS);
    if (!count) count = (file == 'R' && upper(*end) == 'Z') || (file == 'P' && upper(*end) == 'T');
    return count && count <= 3 && !is_word(end[count]) ? end + count : text;
}

static const char *past_number(const char *text) {
    const char *end = text + is_one_of(*text, "+-");
    /* 0f3f800000 is a float's bits, and has no sign. */
    if (*end == '0' && (upper(end[1]) == 'X' || (upper(end[1]) == 'F' && end == text)) && count_hex(end + 2)) {
        end += 2 + count_hex(end + 2);
    } else if (is_digit(*end)) {
        end += strspn(end, DIGITS);
        if (end[0] == '.' && is_digit(end[1])) end += 1 + strspn(end + 1, DIGITS);
        const char *exponent = upper(*end) == 'E' ? end + 1 + is_one_of(end[1], "+-") : "";
        if (is_digit(*exponent)) end = exponent + strspn(exponent, DIGITS);
    } else {
        return text;
    }
    return is_word(*end) || end - text > LONGEST_PIECE ? text : end;
}

static const char *past_reference(const char *text) {
    if (!STARTS_WITH(text, "`(") || is_digit(text[2])) return text;
    const char *end = past_name(text + 2);
    return end > text + 2 && *end == ')' && (is_letter(text[2]) || is_one_of(text[2], "_.$")) ? end + 1 : text;
}

/* A last operand such as L12 or .L_x_3. Without a digit it may be a symbol such as SRZ, and is one of few anyway. */
static const char *past_bare_label(const char *text) {
    static const char *const files[] = {"R", "UR", "P", "UP", "B", "SB", "GSB"};
    const char *end = past_name(text), *digit = text + strcspn(text, DIGITS), *next = past_spaces(end);
    if (digit >= end || digit == text || (*next && !is_one_of(*next, ";/&?"))) return text;
    if (*text == '.' ? !is_letter(text[1]) : memchr(text, '.', end - text) != NULL) return text;
    for (size_t each = 0; each < sizeof files / sizeof *files; each++)
        if (text + strlen(files[each]) == digit && starts_in_any_case(text, files[each])) return text;
    return end;
}

static int put(Row *row, const char *text, size_t size) {
    if (row->template_size + size > LONGEST_TEMPLATE) return 0;
    memcpy(row->template + row->template_size, text, size);
    row->template_size += size;
    return 1;
}

/* Copies an instruction into the template, with a stand-in for each register, number and label. NULL if it is odd.
 * It spaces commas and the semicolon in one way, so that a writer's habits make no further templates. */
static const char *lift(const char *text, Row *row) {
    const char *end = past_name(text);
    if (!is_letter(*text) || !put(row, text, end - text)) return NULL;
    char last = ','; /* that is no blank */
    for (text = end; last != ';'; last = end[-1], text = end) {
        int halves = row->halves;
        const char *sched = row->sched.start, *next = past_gap(text, row), *stand_in = NULL;
        if (!*next) return next;
        if (next > text && is_one_of(*next, "&?") && !row->code.start) {
            next = past_gap(past_tokens(next, &row->code), row);
            if (*next != ';') return NULL;
        }
        /* Within an operand, these two do not count. */
        if (*next != ';' && (halves != row->halves || sched != row->sched.start)) return NULL;
        int is_spaced = *next == ';' || text[-1] == ',' || (next > text && *next != ',');
        if (is_spaced && !put(row, " ", 1)) return NULL;
        text = next;
        int is_sign = *text == '-' ? is_one_of(last, ",+[") : *text == '+' && last == ',';
        if (*text == '`') end = past_reference(text), stand_in = "`(L)";
        else if (is_digit(*text) || (is_sign && !is_word(text[-1]))) end = past_number(text), stand_in = "0x0";
        else end = past_register(text, &stand_in);
        if (end == text && last == ',' && is_one_of(text[-1], " \t,")) end = past_bare_label(text), stand_in = "`(L)";
        if (end > text) {
            if (row->operand_count == MOST_OPERANDS || !put(row, stand_in, strlen(stand_in))) return NULL;
            row->operands[row->operand_count++] = (Piece){text, end};
            continue;
        }
        end = is_one_of(*text, ",[]+-~!|;") ? text + 1 : past_name(text);
        if (end == text || !put(row, text, end - text)) return NULL;
    }
    return past_gap(text, row);
}

static void clear(Row *row) {
    row->label = row->code = row->sched = row->address = (Piece){NULL, NULL};
    row->operand_count = 1; /* the first is the guard's place */
    row->halves = row->template_size = row->guard[0] = row->word[2 * HALF_DIGITS] = 0;
}

static const char *line_at(PyObject *lines, Py_ssize_t offset) {
    Py_ssize_t size;
    const char *line = offset < PyTuple_Size(lines) ? text_of(PyTuple_GetItem(lines, offset), &size) : NULL;
    return line && size <= LONGEST_LINE ? line : "?";
}

/* How many lines the instruction takes, since the rest of its word may be below it. 0 if it is odd. */
static int cut(const char *text, PyObject *lines, Py_ssize_t offset, Row *row) {
    text = past_gap(past_code(text, &row->code), row);
    text = lift(past_gap(past_guard(text, row->guard), row), row);
    if (!text || *text || (row->sched.start && row->code.start)) return 0;
    Piece sched = row->sched;
    int taken = 1;
    for (; row->halves == 1 && taken < MOST_LINES_A_ROW; taken++)
        if (*past_gap(line_at(lines, offset + taken), row)) return 0;
    row->sched = sched;
    return row->halves == 0 || row->halves == 2 ? taken : 0;
}

/* Numbers and names that the grammar takes behind any directive. */
static int is_plain_data(const char *text) {
    static const char *const names[] = {".byte", ".short", ".word", ".dword", ".zero", ".align"};
    Piece digits;
    text = past_address(text, &digits);
    if (*text != '.') return 0;
    const char *end = past_name(text);
    int is_known = 0;
    for (size_t each = 0; each < sizeof names / sizeof *names; each++)
        is_known |= strlen(names[each]) == (size_t)(end - text) && !strncmp(text, names[each], end - text);
    if (!is_known || !is_blank(*end)) return 0;
    while (is_word(*end) || is_one_of(*end, " ,\t.()+-@")) end++;
    return !*end;
}

static PyObject *string_of(Piece piece) { return PyUnicode_FromStringAndSize(piece.start, piece.end - piece.start); }
static PyObject *none(void) { Py_RETURN_NONE; }

static PyObject *code_of(const Row *row) {
    if (row->code.start) return string_of(row->code);
    if (row->sched.start) return PyLong_FromLong(strtol(row->sched.start, NULL, 16) & CONTROL_MASK);
    if (!row->halves) return none();
    char high[7] = {0}; /* bits 104 to 127 */
    memcpy(high, row->word, 6);
    return PyLong_FromLong(strtol(high, NULL, 16) >> 1 & CONTROL_MASK);
}

/* A register is in upper case. */
static PyObject *spelling_of(Piece piece) {
    const char *stand_in;
    if (past_register(piece.start, &stand_in) != piece.end) return string_of(piece);
    char name[sizeof "UR255"];
    for (int each = 0; each < piece.end - piece.start; each++) name[each] = upper(piece.start[each]);
    return PyUnicode_FromStringAndSize(name, piece.end - piece.start);
}

static int add_label(PyObject *labels, Py_ssize_t offset, const char *line, Piece name) {
    Py_ssize_t column = 0;
    for (; line < name.start; line++) column += (*line & 0xC0) != 0x80; /* in characters */
    return append(labels, Py_BuildValue("nnN", offset, column, string_of(name)));
}

static int add_row(PyObject **columns, Py_ssize_t offset, const Row *row) {
    PyObject *operands = PyTuple_New(row->operand_count);
    for (int each = 0; operands && each < row->operand_count; each++) {
        PyObject *spelling = each ? spelling_of(row->operands[each]) : PyUnicode_FromString(row->guard);
        if (!spelling || PyTuple_SetItem(operands, each, spelling) < 0) Py_CLEAR(operands);
    }
    if (append(columns[OPERANDS], operands) < 0) return -1;
    const char *address = row->address.start;
    int has_failed = append(columns[OFFSETS], PyLong_FromSsize_t(offset)) < 0 ||
        append(columns[CODES], code_of(row)) < 0 ||
        append(columns[ADDRESSES], address ? PyLong_FromUnsignedLongLong(strtoull(address, NULL, 16)) : none()) < 0 ||
        append(columns[TEMPLATES], PyUnicode_FromStringAndSize(row->template, row->template_size)) < 0 ||
        append(columns[WORDS], row->halves ? PyLong_FromString(row->word, NULL, 16) : none()) < 0;
    return -has_failed;
}

static PyObject *scan(PyObject *Py_UNUSED(self), PyObject *lines) {
    Py_ssize_t count = PyTuple_Size(lines);
    PyObject *result = count < 0 ? NULL : PyTuple_New(COLUMNS), *columns[COLUMNS];
    for (int each = 0; result && each < COLUMNS; each++)
        if (!(columns[each] = PyList_New(0)) || PyTuple_SetItem(result, each, columns[each]) < 0) Py_CLEAR(result);
    int may_be_in_code = 0; /* there, data matters */
    for (Py_ssize_t offset = 0; result && offset < count; offset++) {
        const char *line = line_at(lines, offset), *text = past_blanks(line);
        if (!*text || (!may_be_in_code && is_plain_data(text))) continue;
        Row row;
        clear(&row);
        const char *rest = past_gap(past_label(past_gap(text, &row), &row.label), &row);
        int has_row = *rest || row.halves, taken = has_row ? cut(rest, lines, offset, &row) : 1;
        if (!taken) clear(&row);
        if (row.label.start && add_label(columns[LABELS], offset, line, row.label) < 0) Py_CLEAR(result);
        if (!result || !has_row) continue;
        Piece digits;
        may_be_in_code |= taken || *past_address(text, &digits) != '.' ||
            (STARTS_WITH(text, ".section") && strstr(text, ".text"));
        if (add_row(columns, offset, &row) < 0) Py_CLEAR(result);
        if (taken) offset += taken - 1;
    }
    return result;
}

static PyMethodDef methods[] = {
    {"possible_landmarks", possible_landmarks, METH_O, "The numbers of the lines that are not plain."},
    {"scan", scan, METH_O, "Cuts lines into columns."},
    {NULL, NULL, 0, NULL},
};

static int add_constants(PyObject *module) { return PyModule_AddIntMacro(module, MOST_LINES_A_ROW); }

static PyModuleDef_Slot slots[] = {{Py_mod_exec, add_constants}, {0, NULL}};

static struct PyModuleDef module = {
    PyModuleDef_HEAD_INIT, .m_name = "_scanner", .m_methods = methods, .m_slots = slots};

PyMODINIT_FUNC PyInit__scanner(void) { return PyModuleDef_Init(&module); }

/* The first look at each line of a listing. A call into Python for each would take most of a check's time.
 *
 * It knows only the usual ways to lay a line out, and leaves any other line to the reader in Python. It judges
 * nothing: what it cuts out of a line goes to tree-sitter as a template. _scanner.pyi describes the results.
 */

#include <Python.h>
#include <stdlib.h>
#include <string.h>

#define STARTS_WITH(text, prefix) (strncmp(text, prefix, sizeof prefix - 1) == 0)
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { LONGEST_LINE = 10000, LONGEST_TEMPLATE = 300, MOST_OPERANDS = 24, HALF_DIGITS = 16 };
enum { OFFSETS, CODES, ADDRESSES, TEMPLATES, OPERANDS, WORDS, ROW_COLUMNS, LABELS = ROW_COLUMNS, COLUMNS };

typedef struct {
    const char *start, *end;
} Piece;

typedef struct {
    Piece code, address, operands[MOST_OPERANDS];
    int operand_count, has_word;
    char template[LONGEST_TEMPLATE + 16], word[2 * HALF_DIGITS + 1]; /* the word in hex, its high half first */
    size_t template_size;
} Row;

static int is_digit(char c) { return c >= '0' && c <= '9'; }
static int is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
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

/* Instructions */

/* [B------:R-:W-:-:S01] or --:-:-:-:1 */
static const char *past_code(const char *text, Piece *code) {
    const char *end = text;
    if (*text == '[') {
        end += 1 + strspn(text + 1, DIGITS "BRWYS-:");
        if (*end++ != ']' || !memchr(text, ':', end - text)) return text;
    } else {
        if (!text[0] || !text[1] || text[2] != ':' || strspn(text, HEX_DIGITS "-") != 2) return text;
        for (end += 2; end < text + 10; end += 2)
            if (end[0] != ':' || !is_one_of(end[1], HEX_DIGITS "-Y")) return text;
        if (!is_blank(*end)) return text;
    }
    *code = (Piece){text, end};
    return past_blanks(end);
}

/* &req={0,1} &wr=0x2 ?trans1 */
static const char *past_tokens(const char *text, Piece *code) {
    for (code->start = text; is_one_of(*text, "&?"); text = past_blanks(code->end = text))
        for (text++; is_word(*text) || is_one_of(*text, "={},");) text++;
    return text;
}

/* A remark that ends the line. One that starts like a word or a control code is not one. */
static int is_remark(const char *text) {
    if (STARTS_WITH(text, "//")) return !strstr(text, "/*");
    const char *end = STARTS_WITH(text, "/* ") ? strstr(text + 2, "*/") : NULL;
    return end && is_letter(text[3]) && !strstr(text + 1, "/*") && !*past_blanks(end + 2);
}

static const char *past_guard(const char *text, Piece *guard) {
    *guard = (Piece){text, text};
    if (*text != '@') return text;
    const char *end = text + 1;
    end += *end == '!';
    end += *end == 'U';
    if (end[0] != 'P' || !(is_digit(end[1]) || end[1] == 'T') || !is_blank(end[2])) return text;
    guard->end = end + 2;
    return past_blanks(guard->end);
}

/* These three give the end of what they know, and else their argument. */
static const char *past_register(const char *text, const char **stand_in) {
    const char *end = text + (*text == 'U');
    if (*end == 'R') *stand_in = end > text ? "UR0" : "R0";
    else if (*end == 'P') *stand_in = end > text ? "UP0" : "P0";
    else if (*text == 'B') *stand_in = "B0";
    else return text;
    size_t count = strspn(++end, DIGITS);
    if (!count) count = (end[-1] == 'R' && *end == 'Z') || (end[-1] == 'P' && *end == 'T');
    return count && count <= 3 && !is_word(end[count]) ? end + count : text;
}

static const char *past_number(const char *text) {
    const char *end = text + (*text == '-');
    if (STARTS_WITH(end, "0x") && is_one_of(end[2], HEX_DIGITS)) {
        end += 2 + count_hex(end + 2);
    } else if (is_digit(*end)) {
        end += strspn(end, DIGITS);
        if (end[0] == '.' && is_digit(end[1])) end += 1 + strspn(end + 1, DIGITS);
        if (end[0] == 'e' && is_one_of(end[1], "+-") && is_digit(end[2])) end += 2 + strspn(end + 2, DIGITS);
    } else {
        return text;
    }
    return is_word(*end) || end - text > 48 ? text : end;
}

static const char *past_reference(const char *text) {
    if (!STARTS_WITH(text, "`(") || is_digit(text[2])) return text;
    const char *end = past_name(text + 2);
    return end > text + 2 && *end == ')' && (is_letter(text[2]) || is_one_of(text[2], "_.$")) ? end + 1 : text;
}

static int put(Row *row, const char *text, size_t size) {
    if (row->template_size + size > LONGEST_TEMPLATE) return 0;
    memcpy(row->template + row->template_size, text, size);
    row->template_size += size;
    return 1;
}

/* Copies an instruction into the template, with a stand-in for each register, number and label. NULL if it is odd. */
static const char *lift(const char *text, Row *row) {
    const char *end = past_name(text);
    if (*text < 'A' || *text > 'Z' || !put(row, text, end - text)) return NULL;
    char last = ','; /* that is no blank */
    for (text = end; last != ';'; last = end[-1], text = end) {
        const char *next = past_blanks(text), *stand_in = NULL;
        if (!*next || *next == '/') return next;
        if (next > text && !put(row, " ", 1)) return NULL;
        if (next > text && is_one_of(*next, "&?") && !row->code.start) {
            next = past_tokens(next, &row->code);
            if (*next != ';') return NULL;
        }
        text = next;
        int may_have_sign = is_one_of(last, ",+[") && !is_word(text[-1]);
        if (*text == '`') end = past_reference(text), stand_in = "`(L)";
        else if (is_digit(*text) || (*text == '-' && may_have_sign)) end = past_number(text), stand_in = "0x0";
        else end = past_register(text, &stand_in);
        if (end > text) {
            if (row->operand_count == MOST_OPERANDS || !put(row, stand_in, strlen(stand_in))) return NULL;
            row->operands[row->operand_count++] = (Piece){text, end};
            continue;
        }
        end = is_one_of(*text, ",[]+-~!|;") ? text + 1 : past_name(text);
        if (end == text || !put(row, text, end - text)) return NULL;
    }
    return past_blanks(text);
}

static const char *past_half(const char *text, char *digits) {
    if (!text || !STARTS_WITH(text, "/* 0x") || count_hex(text + 5) != HALF_DIGITS) return NULL;
    memcpy(digits, text + 5, HALF_DIGITS);
    return STARTS_WITH(text + 5 + HALF_DIGITS, " */") ? past_blanks(text + 8 + HALF_DIGITS) : NULL;
}

/* How many lines the instruction takes: 2 if the rest of its word is below it, and 0 if it is not laid out as usual. */
static int cut(const char *text, PyObject *below, Row *row) {
    text = past_address(past_code(text, &row->code), &row->address);
    text = lift(past_guard(text, &row->operands[0]), row);
    if (!text) return 0;
    if (!*text || is_remark(text)) return 1;
    row->has_word = 1;
    if (!(text = past_half(text, row->word + HALF_DIGITS))) return 0;
    int lines = *text ? 1 : 2;
    Py_ssize_t size;
    if (!*text && (text = below ? text_of(below, &size) : NULL)) text = past_blanks(text);
    text = past_half(text, row->word);
    return text && !*text ? lines : 0;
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
    if (!row->has_word) return none();
    char high[7] = {0}; /* bits 104 to 127 */
    memcpy(high, row->word, 6);
    return PyLong_FromLong(strtol(high, NULL, 16) >> 1 & 0x1FFFF);
}

static int add_row(PyObject **columns, Py_ssize_t offset, const Row *row) {
    PyObject *operands = PyTuple_New(row->operand_count);
    for (int each = 0; operands && each < row->operand_count; each++) {
        PyObject *spelling = string_of(row->operands[each]);
        if (!spelling || PyTuple_SetItem(operands, each, spelling) < 0) Py_CLEAR(operands);
    }
    if (append(columns[OPERANDS], operands) < 0) return -1;
    const char *address = row->address.start;
    int has_failed = append(columns[OFFSETS], PyLong_FromSsize_t(offset)) < 0 ||
        append(columns[CODES], code_of(row)) < 0 ||
        append(columns[ADDRESSES], address ? PyLong_FromUnsignedLongLong(strtoull(address, NULL, 16)) : none()) < 0 ||
        append(columns[TEMPLATES], PyUnicode_FromStringAndSize(row->template, row->template_size)) < 0 ||
        append(columns[WORDS], row->has_word ? PyLong_FromString(row->word, NULL, 16) : none()) < 0;
    return -has_failed;
}

static void clear(Row *row) {
    row->code = row->address = (Piece){NULL, NULL};
    row->operands[0] = (Piece){"", ""};
    row->operands[0].end = row->operands[0].start;
    row->operand_count = 1;
    row->has_word = row->template_size = row->word[2 * HALF_DIGITS] = 0;
}

static PyObject *scan(PyObject *Py_UNUSED(self), PyObject *lines) {
    Py_ssize_t count = PyTuple_Size(lines), size = 0;
    PyObject *result = count < 0 ? NULL : PyTuple_New(COLUMNS), *columns[COLUMNS];
    for (int each = 0; result && each < COLUMNS; each++)
        if (!(columns[each] = PyList_New(0)) || PyTuple_SetItem(result, each, columns[each]) < 0) Py_CLEAR(result);
    int may_be_in_code = 0; /* there, data matters */
    for (Py_ssize_t offset = 0; result && offset < count; offset++) {
        const char *line = text_of(PyTuple_GetItem(lines, offset), &size);
        const char *text = line && size <= LONGEST_LINE ? past_blanks(line) : "?";
        if (!*text || STARTS_WITH(text, "//") || (!may_be_in_code && is_plain_data(text))) continue;
        const char *end = is_one_of(*text, "._$") || is_letter(*text) ? past_name(text) : text;
        if (end > text && *end == ':' && !*past_blanks(end + 1) && !STARTS_WITH(text, "Function:")) {
            PyObject *label = Py_BuildValue("nnN", offset, (Py_ssize_t)(text - line), string_of((Piece){text, end}));
            if (append(columns[LABELS], label) < 0) Py_CLEAR(result);
            continue;
        }
        Row row;
        clear(&row);
        int taken = cut(text, offset + 1 < count ? PyTuple_GetItem(lines, offset + 1) : NULL, &row);
        if (!taken) clear(&row);
        Piece digits;
        may_be_in_code |= *past_address(text, &digits) != '.' || (STARTS_WITH(text, ".section") && strstr(text, ".text"));
        if (add_row(columns, offset, &row) < 0) Py_CLEAR(result);
        offset += taken == 2;
    }
    return result;
}

static PyMethodDef methods[] = {
    {"possible_landmarks", possible_landmarks, METH_O, "The numbers of the lines that are not plain."},
    {"scan", scan, METH_O, "Cuts lines into columns."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_scanner", .m_methods = methods};

PyMODINIT_FUNC PyInit__scanner(void) { return PyModuleDef_Init(&module); }

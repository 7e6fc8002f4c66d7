/* The first look at each line of a listing. A call into Python for each would take much of a check's time.
 *
 * It knows only the usual ways to lay a line out, and leaves any other to Python. _scanner.pyi describes the results.
 */

#include <Python.h>
#include <stdlib.h>
#include <string.h>

#define STARTS_WITH(text, prefix) (strncmp(text, prefix, sizeof prefix - 1) == 0)

static int is_lower(char c) { return c >= 'a' && c <= 'z'; }
static int is_word(char c) { return is_lower(c | 32) || (c >= '0' && c <= '9') || c == '_'; }
static int is_blank(char c) { return c == ' ' || c == '\t'; }

/* NULL for a line that C cannot take as a string: it has a NUL or a lone surrogate. */
static const char *text_of(PyObject *line) {
    Py_ssize_t size;
    const char *text = PyUnicode_AsUTF8AndSize(line, &size);
    if (!text) PyErr_Clear();
    return text && strlen(text) == (size_t)size ? text : NULL;
}

static int append(PyObject *list, PyObject *item) {
    int status = item ? PyList_Append(list, item) : -1;
    Py_XDECREF(item);
    return status;
}

/* The end of a word such as `v_mov_b32`, or NULL. */
static const char *past_mnemonic(const char *text) {
    const char *end = text;
    while (is_lower(*end)) end++;
    if (end == text || end[0] != '_' || !is_word(end[1])) return NULL;
    while (is_word(*end)) end++;
    return end;
}

/* A comment or an instruction that bears on no other line. */
static int is_plain(const char *line) {
    static const char *const starts[] = {"v_", "s_", "ds_", "global_", "buffer_", "flat_", "scratch_"};
    while (is_blank(*line)) line++;
    if (*line == ';') return !strstr(line, "-- Begin") && !strpbrk(line, "*\\");
    int is_known = 0;
    for (size_t each = 0; !is_known && each < sizeof starts / sizeof *starts; each++)
        is_known = *line == *starts[each] && !strncmp(line, starts[each], strlen(starts[each]));
    const char *end = is_known ? past_mnemonic(line) : NULL;
    if (!end || *end != ' ') return !*line;
    if (STARTS_WITH(line, "s_branch") || STARTS_WITH(line, "s_cbranch") || STARTS_WITH(line, "s_setpc")) return 0;
    if (STARTS_WITH(line, "s_call")) return 0;
    end += strcspn(end, "=/\\");
    if (STARTS_WITH(end, "// ")) end += 3 + strspn(end + 3, "0123456789ABCDEF: ");
    return !*end;
}

static PyObject *possible_landmarks(PyObject *Py_UNUSED(self), PyObject *lines) {
    Py_ssize_t count = PyList_Size(lines);
    PyObject *numbers = count < 0 ? NULL : PyList_New(0);
    for (Py_ssize_t index = 0; numbers && index < count; index++) {
        const char *line = text_of(PyList_GetItem(lines, index));
        if (!(line && is_plain(line)) && append(numbers, PyLong_FromSsize_t(index)) < 0) Py_CLEAR(numbers);
    }
    return numbers;
}

/* Where the comment starts, or the line ends. NULL if it takes more than a glance to tell. */
static const char *end_of_code(const char *text) {
    int is_quoted = 0;
    for (; *text && *text != ';' && !STARTS_WITH(text, "//"); text++) {
        if (*text == '#' || STARTS_WITH(text, "/*") || ((*text < ' ' || *text > '~') && *text != '\t')) return NULL;
        is_quoted |= *text == '"' || *text == '\'';
    }
    return is_quoted && *text ? NULL : text;
}

/* No label, assignment or directive starts so. */
static int is_instruction(const char *text, const char *end) {
    const char *next = past_mnemonic(text);
    return next && (next == end || (*next == ' ' && (is_word(next[1]) || strchr("|([.-", next[1]))));
}

static PyObject *scan(PyObject *Py_UNUSED(self), PyObject *arguments) {
    PyObject *lines;
    Py_ssize_t start;
    if (!PyArg_ParseTuple(arguments, "O!n", &PyTuple_Type, &lines, &start)) return NULL;
    PyObject *numbers = PyList_New(0), *codes = PyList_New(0), *others = PyList_New(0), *result = NULL;
    if (!numbers || !codes || !others) goto done;
    for (Py_ssize_t offset = 0, count = PyTuple_Size(lines); offset < count; offset++) {
        const char *text = text_of(PyTuple_GetItem(lines, offset)), *end = text ? end_of_code(text) : NULL;
        if (!end) {
            result = Py_NewRef(Py_None);
            goto done;
        }
        while (is_blank(*text)) text++;
        while (end > text && is_blank(end[-1])) end--;
        if (end == text) continue;
        if (!is_instruction(text, end) && append(others, PyLong_FromSsize_t(PyList_Size(codes))) < 0) goto done;
        if (append(numbers, PyLong_FromSsize_t(start + offset)) < 0) goto done;
        if (append(codes, PyUnicode_FromStringAndSize(text, end - text)) < 0) goto done;
    }
    result = PyTuple_Pack(3, numbers, codes, others);
done:
    Py_XDECREF(numbers);
    Py_XDECREF(codes);
    Py_XDECREF(others);
    return result;
}

/* Templates */

enum { LONGEST_LINE = 400, MOST_PLACES = 16, WIDEST = 32 };

typedef struct {
    char kind; /* v, a or s; x for a number in hex; o for an offset */
    unsigned long first, width;
} Place;

static int is_same(const Place *one, const Place *other) {
    return one->kind == other->kind && one->first == other->first && one->width == other->width;
}

static const char *past_digits(const char *text, int base, size_t most, unsigned long *value) {
    size_t count = strspn(text, base == 10 ? "0123456789" : "0123456789abcdefABCDEF");
    *value = strtoul(text, NULL, base);
    return count && count <= most && (base == 16 || count == 1 || *text != '0') ? text + count : NULL;
}

/* The end of what can be lifted out here, or NULL. `a16` is also a modifier. */
static const char *past_place(const char *text, Place *place) {
    unsigned long last;
    const char *end = NULL;
    *place = (Place){*text, 0, 0};
    if (strchr("vsa", *text) && strchr(" \t,|(-", text[-1]) && !STARTS_WITH(text, "a16 ") && strcmp(text, "a16")) {
        end = past_digits(text + 1 + (text[1] == '['), 10, 3, &place->first);
        last = place->first;
        if (end && text[1] == '[' && *end == ':') end = past_digits(end + 1, 10, 3, &last);
        if (end && text[1] == '[' && *end++ != ']') return NULL;
        place->width = last - place->first + 1;
        if (last < place->first || place->width > WIDEST) return NULL;
    } else if (STARTS_WITH(text, "0x") && strchr(" \t,", text[-1])) {
        end = past_digits(text + 2, 16, 8, &last);
        *place = (Place){'x', 0, last > 0xFFFF};
    } else if (STARTS_WITH(text, "offset") && is_blank(text[-1])) {
        end = text + 6 + (text[6] == '0' || text[6] == '1');
        if (*end++ != ':') return NULL;
        if (STARTS_WITH(end, "0x")) end = past_digits(end + 2, 16, 8, &last);
        else end = past_digits(end + (*end == '-'), 10, 9, &last);
        *place = (Place){'o', 0, text[6] == ':' ? 0 : text[6] - '0' + 1};
    }
    return end && strchr(" \t,|)", *end) ? end : NULL;
}

static PyObject *lift(PyObject *Py_UNUSED(self), PyObject *line) {
    char template[LONGEST_LINE + 4 * MOST_PLACES], *out = template;
    const char *text = text_of(line), *starts[MOST_PLACES], *ends[MOST_PLACES];
    Place places[MOST_PLACES];
    int count = 0;
    if (!text || !*text || strlen(text) > LONGEST_LINE || strchr(text, '\1')) return Py_BuildValue("s()", "");
    for (*out++ = *text++; *text;) {
        const char *end = count < MOST_PLACES && !is_word(text[-1]) ? past_place(text, &places[count]) : NULL;
        if (!end) {
            *out++ = *text++;
            continue;
        }
        Place *own = &places[count];
        int rank = 0;
        for (Place *other = places; own->kind == 's' && !is_same(other, own); other++) rank += other->kind == 's';
        *out++ = '\1', *out++ = own->kind, *out++ = 'A' + own->width, *out++ = 'A' + rank;
        starts[count] = text;
        text = ends[count++] = end;
    }
    PyObject *spellings = PyTuple_New(count);
    for (int each = 0; spellings && each < count; each++) {
        PyObject *spelling = PyUnicode_FromStringAndSize(starts[each], ends[each] - starts[each]);
        if (!spelling || PyTuple_SetItem(spellings, each, spelling) < 0) Py_CLEAR(spellings);
    }
    return spellings ? Py_BuildValue("NN", PyUnicode_FromStringAndSize(template, out - template), spellings) : NULL;
}

static PyMethodDef methods[] = {
    {"possible_landmarks", possible_landmarks, METH_O, "The numbers of the lines that are not plain."},
    {"scan", scan, METH_VARARGS, "Parts lines from their comments."},
    {"lift", lift, METH_O, "Lifts the registers and numbers out of an instruction."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_scanner", .m_methods = methods};

PyMODINIT_FUNC PyInit__scanner(void) { return PyModuleDef_Init(&module); }

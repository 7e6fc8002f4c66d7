/* The outline's first look at a listing. A call into Python for each line would hold up the first hover. */
#include <Python.h>
#include <string.h>

#define STARTS_WITH(text, prefix) (strncmp(text, prefix, sizeof prefix - 1) == 0)

/* An EIATTR_REGCOUNT record starts with the bytes 0x04 and 0x2f. */
static int is_data(const char *text) {
    if (STARTS_WITH(text, ".byte\t")) return !strstr(text, "0x2f") && !strstr(text, "0x2F");
    return STARTS_WITH(text, ".word\t") || STARTS_WITH(text, ".short\t") || STARTS_WITH(text, ".dword\t");
}

/* Blank, half of a word, or code or data behind an address. It leaves no comment open. */
static int is_plain(const char *line) {
    line += strspn(line, " \t");
    if (!STARTS_WITH(line, "/*")) return *line == '\0';
    if (!STARTS_WITH(line, "/* 0x")) {
        const char *rest = line + 2 + strspn(line + 2, "0123456789abcdefABCDEF");
        if (rest == line + 2 || !STARTS_WITH(rest, "*/")) return 0;
        rest += 2 + strspn(rest + 2, " \t");
        if (*rest <= ' ' || *rest > '~' || (*rest == '.' && !is_data(rest))) return 0;
    }
    const char *last = line, *next;
    while ((next = strstr(last + 1, "/*"))) last = next;
    return strstr(last + 2, "*/") != NULL;
}

static PyObject *possible_landmarks(PyObject *Py_UNUSED(self), PyObject *lines) {
    Py_ssize_t count = PyList_Size(lines), size;
    PyObject *numbers = count < 0 ? NULL : PyList_New(0);
    for (Py_ssize_t index = 0; numbers && index < count; index++) {
        const char *line = PyUnicode_AsUTF8AndSize(PyList_GetItem(lines, index), &size);
        if (!line) PyErr_Clear(); /* a lone surrogate, which Python can look at */
        if (line && strlen(line) == (size_t)size && is_plain(line)) continue;
        PyObject *number = PyLong_FromSsize_t(index);
        if (!number || PyList_Append(numbers, number) < 0) Py_CLEAR(numbers);
        Py_XDECREF(number);
    }
    return numbers;
}

static PyMethodDef methods[] = {
    {"possible_landmarks", possible_landmarks, METH_O, "The numbers of the lines that are not plain."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_scanner", .m_methods = methods};

PyMODINIT_FUNC PyInit__scanner(void) { return PyModuleDef_Init(&module); }

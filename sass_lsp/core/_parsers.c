/* Hands the generated tree-sitter parsers to py-tree-sitter, one function a grammar. */
#include <Python.h>

typedef struct TSLanguage TSLanguage;

const TSLanguage *tree_sitter_nvidia_sass(void);

static PyObject *nvidia_sass(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    return PyCapsule_New((void *)tree_sitter_nvidia_sass(), "tree_sitter.Language", NULL);
}

static PyMethodDef methods[] = {
    {"nvidia_sass", nvidia_sass, METH_NOARGS, "The grammar of NVIDIA SASS."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_parsers", .m_methods = methods};

PyMODINIT_FUNC PyInit__parsers(void) { return PyModuleDef_Init(&module); }

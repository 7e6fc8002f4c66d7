/* Hands the generated tree-sitter parsers to py-tree-sitter, one function a grammar. */
#include <Python.h>

typedef struct TSLanguage TSLanguage;

#define GRAMMAR(name)                                                                  \
    const TSLanguage *tree_sitter_##name(void);                                        \
    static PyObject *name(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {      \
        return PyCapsule_New((void *)tree_sitter_##name(), "tree_sitter.Language", NULL); \
    }

GRAMMAR(nvidia_sass)
GRAMMAR(evergreen)
GRAMMAR(amdgcn)

static PyMethodDef methods[] = {
    {"nvidia_sass", nvidia_sass, METH_NOARGS, "The grammar of NVIDIA SASS."},
    {"evergreen", evergreen, METH_NOARGS, "The grammar of AMD R600 to Cayman assembly."},
    {"amdgcn", amdgcn, METH_NOARGS, "The grammar of AMD GCN, CDNA and RDNA assembly."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_parsers", .m_methods = methods};

PyMODINIT_FUNC PyInit__parsers(void) { return PyModuleDef_Init(&module); }

"""Compiles the generated parsers and the scanners as abi3 modules. All else is in pyproject.toml."""

from glob import glob

from setuptools import Extension, setup

SOURCES = {
    "sass_lsp.base._parsers": ["sass_lsp/base/_parsers.c", *sorted(glob("grammars/*/src/*.c"))],
    "sass_lsp.isa.amdgcn.syntax._scanner": ["sass_lsp/isa/amdgcn/syntax/_scanner.c"],
    "sass_lsp.isa.sass.syntax._scanner": ["sass_lsp/isa/sass/syntax/_scanner.c"],
}

setup(
    ext_modules=[
        Extension(name, sources, define_macros=[("Py_LIMITED_API", "0x030B0000")], py_limited_api=True)
        for name, sources in SOURCES.items()
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)

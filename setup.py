"""Compiles the generated parsers into one abi3 module. All other metadata is in pyproject.toml."""

from glob import glob

from setuptools import Extension, setup

setup(
    ext_modules=[
        Extension(
            "sass_lsp.core._parsers",
            ["sass_lsp/core/_parsers.c", *sorted(glob("grammars/*/src/*.c"))],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)

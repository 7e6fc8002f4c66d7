from sass_lsp.cli.main import _main_and_exit

_main_and_exit()

- id: sass-lsp
  name: sass-lsp
  description: Checks GPU assembly for missing waits and illegal instructions.
  entry: sass-lsp check --only-assembly
  language: python
  files: '(?i)\.(cuasm|sass|s|asm|amdgcn|ll|mir)$'
  require_serial: true # it uses all cores itself

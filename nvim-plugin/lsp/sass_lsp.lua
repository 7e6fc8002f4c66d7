return {
  cmd = { 'sass-lsp' },
  filetypes = { 'nvidia-sass', 'amdgcn', 'evergreen' },
  root_markers = { 'sass-lsp.toml', '.git' },
}

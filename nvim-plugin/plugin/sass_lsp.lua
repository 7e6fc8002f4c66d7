if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('sass-lsp needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

-- Under `pattern`, nil falls through to the built-in filetype. Under `extension` it would leave none.
local pattern = {}
for _, extension in ipairs { 'sass', 's', 'S', 'asm', 'inc', 'isa', 'lst', 'dump', 'dis', 'll' } do
  pattern['.*%.' .. extension] = function(_, buffer)
    return buffer and require('sass_lsp.detect')(extension, buffer)
  end
end
vim.filetype.add { extension = { cuasm = 'nvidia-sass', amdgcn = 'amdgcn' }, pattern = pattern }

local group = vim.api.nvim_create_augroup('sass_lsp', {})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = { 'nvidia-sass', 'amdgcn', 'evergreen' },
  callback = function(event)
    require('sass_lsp').set_up_buffer(event.buf, event.match)
  end,
})
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  pattern = { 'sass-lsp.toml', 'pyproject.toml' },
  callback = function(event)
    require('sass_lsp').settings_changed(event.match)
  end,
})
vim.api.nvim_create_user_command('SassLspChip', function(command)
  require('sass_lsp').chip(command.fargs[1])
end, { nargs = '?', desc = 'Show the chip of this buffer, or set it; "auto" lets the file decide' })

-- No colour scheme tells a written variable from one that is read.
vim.api.nvim_set_hl(0, 'SassLspWritten', { bold = true, underline = true, default = true })
for _, filetype in ipairs { 'nvidia-sass', 'amdgcn', 'evergreen' } do
  vim.api.nvim_set_hl(0, '@lsp.typemod.variable.modification.' .. filetype, { link = 'SassLspWritten', default = true })
end

vim.lsp.enable('sass_lsp')

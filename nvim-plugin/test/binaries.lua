-- Opens binaries and their sources as a person would, in the folder that tests/editors/built.py fills.

local BINARY = 'out/-my #1 100%.hsaco'

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n')
end

local function until_true(what, condition)
  assert(vim.wait(60000, condition, 20), ('timed out: %s, in\n%s'):format(what, text()))
end

local function until_shown(part, buffer)
  until_true(part, function() return text(buffer):find(part, 1, true) ~= nil end)
end

local function until_checked(buffer, count)
  until_true('the server attaches', function() return #vim.lsp.get_clients { bufnr = buffer } == 1 end)
  until_true(count .. ' findings show', function() return #vim.diagnostic.get(buffer, { severity = 'ERROR' }) == count end)
end

-- A script has no main loop, which would send the event.
local function move_to(part)
  assert(vim.fn.search([[\V]] .. part, 'cw') > 0, part)
  vim.api.nvim_exec_autocmds('CursorMoved', {})
end

local function pick(chip, kernel)
  until_shown(kernel)
  move_to(chip)
  move_to(kernel)
  vim.cmd.normal(vim.keycode('<CR>'))
  return vim.api.nvim_get_current_buf()
end

-- By the text of each highlighted line, its group.
local function highlights(buffer, name)
  local found = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, vim.api.nvim_create_namespace(name), 0, -1, { details = true })) do
    for _, line in ipairs(vim.api.nvim_buf_get_lines(buffer, mark[2], mark[4].end_row, false)) do
      found[vim.trim((line:gsub('//.*', '')))] = mark[4].hl_group
    end
  end
  return found
end

local function until_marked(buffer, lines)
  until_true('these are marked: ' .. vim.inspect(lines), function()
    return vim.deep_equal(vim.fn.sort(vim.tbl_keys(highlights(buffer, 'sass_lsp.marks'))), lines)
  end)
end

local told = ''
vim.notify = function(message) told = message end
local function until_told(part)
  until_true(part, function() return told:find(part, 1, true) ~= nil end)
end

-- The list, and a listing with the server's features.
vim.cmd.edit(vim.fn.fnameescape(BINARY))
local list = vim.api.nvim_get_current_buf()
until_shown('scale(float*, int)')
assert(text():find('\ngfx906\n.*void fill<img>.*\ngfx1030\n'), text())
assert(not pcall(vim.cmd, 'write!'), 'the list was written over the binary')
pick('gfx1030', 'odd')
until_shown('v7, 7')
assert(text():find('gfx1030') and not text():find('s_load'))
vim.cmd.buffer(list)
pick('gfx906', 'longg')
until_shown('v8, 8')
until_checked(0, 0)
vim.cmd.buffer(list)
pick('gfx906', '(all kernels)')
until_shown('v7, 7')
assert(text():find('s_load'))
vim.cmd.bwipeout()
vim.cmd.buffer(list)
local listing = pick('gfx906', 'scale(')
until_checked(listing, 1)
assert(vim.bo.filetype == 'amdgcn' and not vim.bo.modifiable and not text():find('v7, 7'))
move_to('s_load_dword')
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local hover = client:request_sync('textDocument/hover', vim.lsp.util.make_position_params(0, client.offset_encoding), 60000)
assert(hover.result.contents.value:find('int count = n;', 1, true))

-- To the source and back.
move_to('v3, 3')
vim.cmd.SassLspSource()
until_told('missing or outside the project')
assert(told:find('secret.h:1') and vim.fn.bufnr('secret.h') == -1)
move_to('v1, s4')
vim.cmd.SassLspSource()
until_true('the source opens', function() return vim.fn.getline('.') == '  use(count);' end)
local source = vim.api.nvim_get_current_buf()
assert(vim.fn.winlayout()[1] == 'row')
until_marked(listing, { 's_nop 0', 'v_mov_b32_e32 v1, s4' })
local left, right = highlights(source, 'sass_lsp.bands'), highlights(listing, 'sass_lsp.bands')
assert(left['int count = n;'] == right['v_mov_b32_e32 v2, 2'] and left['use(count);'] == right['s_nop 0'])
assert(left['int count = n;'] ~= left['use(count);'] and not right['v_mov_b32_e32 v3, 3'])
move_to('void scale')
until_marked(listing, {})
vim.cmd.SassLspInstructions()
until_told('No open listing has instructions')
move_to('int count')
until_marked(listing, { 's_load_dword s4, s[0:1], 0x8', 'v_mov_b32_e32 v2, 2' })
vim.cmd.SassLspInstructions()
until_true('its instructions show', function() return vim.fn.getline('.'):find('s_load_dword') ~= nil end)
move_to('s_endpgm')
until_marked(source, { '}' })
assert(vim.fn.line('w0', vim.fn.bufwinid(source)) > 100 and vim.fn.winnr('$') == 2)

-- A rebuild, which first removes the file.
move_to('v1, s4')
assert(os.remove(BINARY))
until_shown('// Not up to date: ')
until_shown('No such file', list)
assert(text():find('s_nop 0'))
assert(vim.uv.fs_copyfile('../rebuilt', BINARY))
until_shown('s_waitcnt lgkmcnt(0)')
until_shown('scale(float*, int)', list)
until_checked(listing, 0)
assert(not text():find('Not up to date') and vim.fn.getline('.'):find('v1, s4'))
until_marked(listing, { 's_waitcnt lgkmcnt(0)', 'v_mov_b32_e32 v1, s4' })
vim.cmd.edit()
until_shown('s_waitcnt lgkmcnt(0)')
until_checked(listing, 0)
vim.cmd.only()
until_true('the colours go', function() return vim.tbl_isempty(highlights(listing, 'sass_lsp.bands')) end)

-- A listing that is a file, with an inlined line.
vim.cmd.edit('inlined.cuasm')
until_true('the server attaches', function() return #vim.lsp.get_clients { bufnr = 0 } == 1 end)
move_to('EXIT')
vim.ui.select = function(items, options, choose)
  assert(vim.deep_equal(vim.tbl_map(options.format_item, items), { 'scale.hip:2', 'scale.hip:3 (inlined here)' }))
  choose(items[2])
end
vim.cmd.SassLspSource()
until_true('the caller shows', function() return vim.fn.getline('.') == '  use(count);' end)
vim.cmd.only()

-- Other files are left alone until the command is given.
vim.cmd.edit('greeting.co')
assert(text() == 'define user greets' and vim.bo.modifiable and vim.bo.buftype == '' and not vim.bo.modified)
vim.cmd.edit('new.co')
vim.cmd.write()
vim.cmd.edit('cpu.o')
assert(text():find('ELF'))
vim.cmd.SassLspKernels()
until_shown('it has no GPU code')
vim.cmd([[SassLspKernels lib\ k.so]])
until_checked(pick('sm_90', [[  k]]), 1)
assert(vim.bo.filetype == 'nvidia-sass' and text():find('LDS R2'))
vim.cmd.SassLspSource()
until_told('Compile with -lineinfo')
vim.cmd.SassLspKernels()
until_shown('\nsm_80\n')

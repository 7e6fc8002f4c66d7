-- The buffer that lists a binary's kernels by chip. <CR> opens the one at the cursor.

local binaries = require('sass_lsp.binary')
local views = require('sass_lsp.views')

local M = {}

local MOST_BYTES_IN_ONE_LISTING = 1000000
local ROW = '%9s %7s %9s  %s'

-- Objects of one library can each hold the same kernel, and one listing shows them all.
local function by_chip(kernels)
  local chips, named = {}, {}
  for _, each in ipairs(kernels) do
    named[each.arch] = named[each.arch] or {}
    named[each.arch][each.kernel] = each
  end
  for name, own in pairs(named) do
    local chip = { name = name, kernels = vim.tbl_values(own) }
    table.sort(chip.kernels, function(a, b) return a.name < b.name end)
    chip.order = name:gsub('%d+', function(digits) return ('0'):rep(8 - #digits) .. digits end)
    table.insert(chips, chip)
  end
  table.sort(chips, function(a, b) return a.order < b.order end)
  return chips
end

-- The lines, and by line number what each opens.
local function draw(kernels)
  local lines, targets = { ROW:format('registers', 'shared', 'bytes', 'kernel (<CR> opens it)') }, {}
  local function add(text, chip, kernel)
    table.insert(lines, views.on_one_line(text))
    targets[#lines] = chip and { chip, kernel }
  end
  for _, chip in ipairs(by_chip(kernels)) do
    local bytes = 0
    add('')
    add(chip.name)
    for _, each in ipairs(chip.kernels) do
      add(ROW:format(each.registers or '', each.shared_bytes or '', each.bytes, each.name), chip.name, each.kernel)
      bytes = bytes + each.bytes
    end
    if #chip.kernels > 1 and bytes <= MOST_BYTES_IN_ONE_LISTING then
      add(ROW:format('', '', bytes, '(all kernels)'), chip.name, '')
    end
  end
  return lines, targets
end

function M.load(buffer, binary)
  local targets = {}
  views.protect(buffer)
  views.fill(buffer, { 'Reading...' })
  vim.bo[buffer].filetype = 'sass-lsp-kernels'
  vim.keymap.set('n', '<CR>', function()
    local target = targets[vim.fn.line('.')]
    return target and views.show(views.name(binary, unpack(target)))
  end, { buffer = buffer, desc = "Open this kernel's listing" })
  binaries.follow(binary, buffer, function()
    return binaries.kernels(binary, function(kernels, problem)
      local lines
      if kernels then
        lines, targets = draw(kernels)
      else
        lines, targets = { views.on_one_line(problem) }, {}
      end
      views.fill(buffer, lines)
    end)
  end)
end

local function is_binary(path)
  local file = io.open(path, 'rb')
  local head = file and file:read(1024)
  return file and file:close() and head and head:find('%z') ~= nil
end

-- Some programming languages have .co too, and `nvim -b` asks for the bytes. Those are read as ever.
function M.load_file(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  if is_binary(path) and not vim.bo[buffer].binary then
    return M.load(buffer, path)
  end
  local exists = vim.uv.fs_stat(path) ~= nil
  vim.bo[buffer].buftype, vim.bo[buffer].modifiable = '', true
  if exists then
    vim.api.nvim_exec_autocmds('BufReadPre', { buffer = buffer, modeline = false })
  end
  vim.cmd('noautocmd keepalt keepjumps silent edit! ' .. vim.v.cmdarg)
  vim.api.nvim_exec_autocmds(exists and 'BufReadPost' or 'BufNewFile', { buffer = buffer })
end

return M

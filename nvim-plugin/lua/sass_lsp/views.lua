-- The read-only buffers that show a binary, and their names:
--   sass-lsp:///path/of/binary/kernels         the list
--   sass-lsp:///path/of/binary/sm_90:kernel    a listing; the server takes all but the last part for the binary

local M = {}

local function encoded(text)
  return (text:gsub('[^%w_.-]', function(byte) return ('%%%02X'):format(byte:byte()) end))
end

function M.name(binary, chip, kernel)
  local label = chip and encoded(chip) .. ':' .. encoded(kernel) or 'kernels'
  return ('sass-lsp%s/%s'):format(vim.uri_from_fname(binary):sub(#'file' + 1), label)
end

-- The binary, and for a listing its chip and kernel.
function M.parse(name)
  local path, label = name:match('^sass%-lsp(://.*)/(.*)$')
  local chip, kernel = (label or ''):match('^(.-):(.*)$')
  return path and vim.uri_to_fname('file' .. path), chip and vim.uri_decode(chip), kernel and vim.uri_decode(kernel)
end

-- By number, so that no name is ever part of a command.
function M.show(name)
  local buffer = vim.fn.bufadd(name)
  vim.bo[buffer].buflisted = true
  vim.cmd.buffer(buffer)
end

function M.protect(buffer)
  local options = vim.bo[buffer]
  options.buftype, options.swapfile, options.undolevels, options.modeline = 'nowrite', false, -1, false
  options.modifiable = false
end

-- The windows keep their place.
function M.fill(buffer, lines)
  local places = {}
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    places[window] = vim.api.nvim_win_call(window, vim.fn.winsaveview)
  end
  vim.bo[buffer].modifiable, vim.bo[buffer].readonly = true, false
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable, vim.bo[buffer].modified = false, false
  for window, place in pairs(places) do
    vim.api.nvim_win_call(window, function() vim.fn.winrestview(place) end)
  end
end

function M.on_one_line(text)
  return (text:gsub('%c', ' '))
end

return M

-- Reads a binary with `sass-lsp disassemble`. In a process of its own, a file that a build cuts short harms nothing else.

local M = {}

local POLL_MS = 500

local function command_for(binary, options)
  local config = vim.lsp.config.sass_lsp
  local start = type(config.cmd) == 'table' and config.cmd or { 'sass-lsp' }
  local command = vim.tbl_filter(function(word) return word ~= '--stdio' end, start)
  vim.list_extend(command, { 'disassemble', unpack(options) })
  for _, folder in ipairs(vim.tbl_get(config, 'settings', 'sassLsp', 'allowedPaths') or {}) do
    folder = vim.fs.normalize(folder, { expand_env = false })
    if vim.fn.isabsolutepath(folder) == 1 and vim.fn.isdirectory(folder) == 1 then
      table.insert(command, '--allow-path=' .. folder)
    end
  end
  return vim.list_extend(command, { '--', binary })
end

-- Calls `done` with the output, or with nil and the reason. Returns a function that cancels.
local function disassemble(binary, options, done)
  local is_cancelled = false
  local finish = vim.schedule_wrap(function(output, problem)
    return is_cancelled or done(output, problem)
  end)
  local settings = { text = true, env = vim.lsp.config.sass_lsp.cmd_env }
  local has_started, process = pcall(vim.system, command_for(binary, options), settings, function(result)
    local complaint = vim.trim(result.stderr):gsub('^sass%-lsp: ', '')
    -- A listing of which only a part is decoded is still worth showing.
    local is_partial = result.code == 2 and result.stdout ~= '' and options[1] ~= '--list'
    if is_partial then
      vim.schedule(function() vim.notify(complaint, vim.log.levels.WARN) end)
    end
    finish((result.code == 0 or is_partial) and result.signal == 0 and result.stdout or nil, complaint ~= '' and complaint or 'sass-lsp was stopped')
  end)
  if not has_started then
    finish(nil, 'sass-lsp does not start; see :checkhealth sass_lsp')
  end
  return function()
    is_cancelled = true
    return has_started and not process:is_closing() and process:kill('sigterm')
  end
end

function M.kernels(binary, done)
  return disassemble(binary, { '--list', '--format=json' }, function(output, problem)
    done(output and vim.json.decode(output, { luanil = { object = true } }), problem)
  end)
end

-- Of all the chip's kernels, if the name is empty.
function M.listing(binary, chip, kernel, done)
  local glob = kernel:gsub('[*?[]', '[%0]')
  return disassemble(binary, { '--arch=' .. chip, kernel ~= '' and '--kernel=' .. glob or nil }, done)
end

-- Calls `read` now and after each rebuild, while the buffer is loaded. It returns a function that cancels it.
-- By polling, since a build may replace the file or its whole folder.
function M.follow(binary, buffer, read)
  local poll, timer, cancel = assert(vim.uv.new_fs_poll()), assert(vim.uv.new_timer()), read()
  local again = vim.schedule_wrap(function()
    if not poll:is_closing() then
      cancel()
      cancel = read()
    end
  end)
  poll:start(binary, POLL_MS, function()
    timer:start(POLL_MS * 1.5, 0, again) -- once a poll has found the linker done
  end)
  local function stop()
    if not poll:is_closing() then
      poll:close()
      timer:close()
      cancel()
    end
  end
  vim.api.nvim_create_autocmd('BufUnload', { buffer = buffer, once = true, callback = stop })
  vim.schedule(function() -- :vimgrep loads a file, and drops it with no event
    return vim.api.nvim_buf_is_loaded(buffer) or stop()
  end)
end

return M

-- The commands that lead from an instruction to its source line and back, each opening beside the other.

local source_map = require('sass_lsp.source_map')
local views = require('sass_lsp.views')

local M = {}

local function tell(message)
  vim.notify(views.on_one_line(message), vim.log.levels.WARN)
end

local function one_of(items, prompt, chosen)
  if #items == 1 then
    return chosen(items[1])
  end
  local options = { prompt = prompt, format_item = function(item) return views.on_one_line(item.label) end }
  vim.ui.select(items, options, function(item) return item and chosen(item) end)
end

-- The window that was opened for the other side is used again, so that a walk through headers does not fill the screen.
local function show_beside(from, buffer, line)
  if not vim.api.nvim_win_is_valid(from) then
    return
  end
  vim.api.nvim_set_current_win(from)
  vim.bo[buffer].buflisted = true
  local window, partner = vim.fn.bufwinid(buffer), vim.w.sass_lsp_partner
  if window ~= -1 then
    vim.api.nvim_set_current_win(window)
  elseif partner and vim.api.nvim_win_is_valid(partner) then
    vim.api.nvim_set_current_win(partner)
    vim.cmd('hide buffer ' .. buffer)
  else
    vim.cmd('vertical sbuffer ' .. buffer)
  end
  vim.w.sass_lsp_partner, vim.w[from].sass_lsp_partner = from, vim.api.nvim_get_current_win()
  vim.cmd("normal! m'")
  vim.fn.cursor(math.max(1, line + 1), 1)
  vim.cmd('normal! ^zv')
end

function M.go_to_source()
  local window, buffer, line = vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf(), vim.fn.line('.') - 1
  source_map.of({ buffer }, true, function(maps)
    local runs = maps[buffer]
    local run = source_map.run_at(runs, line) or source_map.run_at(runs, line + 1) -- on the comment that names it
    if #runs == 0 then
      return tell('This needs a listing with source lines. Compile with -lineinfo (nvcc) or -g (clang).')
    elseif not run then
      return tell('The compiler gave no source line for this.')
    end
    local items = {}
    for depth, frame in ipairs(run.frames) do
      if frame.readable then
        local label = ('%s:%d%s'):format(vim.fs.basename(frame.file), frame.line + 1, depth > 1 and ' (inlined here)' or '')
        table.insert(items, { frame = frame, label = label })
      end
    end
    if #items == 0 then
      local place = ('%s:%d'):format(run.frames[1].file, run.frames[1].line + 1)
      return tell(('The source is missing or outside the project: %s. allowedPaths can allow its folder.'):format(place))
    end
    one_of(items, 'The source line', function(item)
      show_beside(window, vim.uri_to_bufnr(item.frame.uri), item.frame.line)
    end)
  end)
end

function M.show_instructions()
  local window, file, line = vim.api.nvim_get_current_win(), source_map.file_of(0), vim.fn.line('.') - 1
  source_map.of(vim.tbl_filter(vim.api.nvim_buf_is_loaded, vim.api.nvim_list_bufs()), false, function(maps)
    local items = {}
    for buffer, runs in vim.spairs(maps) do
      local run = source_map.runs_from(runs, file, line)[1]
      if run and vim.api.nvim_buf_is_loaded(buffer) then
        table.insert(items, { buffer = buffer, line = run.start, label = vim.fn.bufname(buffer) })
      end
    end
    if #items == 0 then
      return tell('No open listing has instructions from this line. Open its kernel, from a binary built with -lineinfo or -g.')
    end
    local visible = vim.tbl_filter(function(item) return vim.fn.bufwinid(item.buffer) ~= -1 end, items)
    one_of(#visible > 0 and visible or items, 'The listing', function(item)
      show_beside(window, item.buffer, item.line)
    end)
  end)
end

return M

-- While a listing and its source are both visible, a line and its instructions share a colour, and the cursor marks both.

local source_map = require('sass_lsp.source_map')

local M = {}

local PAUSE_MS = 50
local COLORS = {
  dark = { '#16302d', '#33301a', '#28223d', '#382120', '#182b3d', '#22321c' },
  light = { '#d3ece7', '#f0ebc8', '#e2dbf4', '#f5dcd8', '#d5e6f5', '#dcecce' },
}
local BAND_PRIORITY, MARK_PRIORITY = 10, 20 -- under the syntax's

local bands, marks = vim.api.nvim_create_namespace('sass_lsp.bands'), vim.api.nvim_create_namespace('sass_lsp.marks')
local timer = assert(vim.uv.new_timer())
local turn, has_moved = 0, false
local shown = { panes = {} } -- with the `layout` that they were worked out for

local function highlight(buffer, namespace, group, first, last)
  local count = vim.api.nvim_buf_line_count(buffer)
  if 0 <= first and first < count then -- a source may have shrunk since it was compiled
    local priority = namespace == marks and MARK_PRIORITY or BAND_PRIORITY
    local options = { end_row = math.min(last, count), hl_group = group, hl_eol = true, priority = priority, strict = false }
    vim.api.nvim_buf_set_extmark(buffer, namespace, first, 0, options)
  end
end

local function clear(namespace)
  for buffer in pairs(shown.panes) do
    if vim.api.nvim_buf_is_loaded(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    end
  end
end

-- By buffer, its file and its runs, with only the frames whose file is visible.
local function panes_of(maps)
  local panes, is_visible = {}, {}
  for buffer in pairs(maps) do
    panes[buffer] = { file = source_map.file_of(buffer), runs = {} }
    is_visible[panes[buffer].file] = true
  end
  for buffer, runs in pairs(maps) do
    for _, run in ipairs(runs) do
      local frames = vim.tbl_filter(function(frame) return is_visible[frame.file] end, run.frames)
      if #frames > 0 then
        table.insert(panes[buffer].runs, { start = run.start, ['end'] = run['end'], frames = frames })
      end
    end
  end
  return panes
end

local function color(panes)
  local palette, groups, count = COLORS[vim.o.background], {}, 0
  for number, background in ipairs(palette) do
    vim.api.nvim_set_hl(0, 'SassLspSource' .. number, { bg = background, default = true })
  end
  for listing, pane in vim.spairs(panes) do
    for _, run in ipairs(pane.runs) do
      local frame = run.frames[1]
      local key = frame.line .. ' ' .. frame.file
      if not groups[key] then
        groups[key], count = 'SassLspSource' .. count % #palette + 1, count + 1
        for source, other in pairs(panes) do
          if other.file == frame.file then
            highlight(source, bands, groups[key], frame.line, frame.line + 1)
          end
        end
      end
      highlight(listing, bands, groups[key], run.start, run['end'])
    end
  end
end

-- By buffer, the ranges of lines that go with the cursor's.
local function marked(panes)
  local active, cursor = panes[vim.api.nvim_get_current_buf()], vim.fn.line('.') - 1
  if not active then
    return {}
  end
  local run = source_map.run_at(active.runs, cursor)
  local frames, ranges, has_instructions = run and run.frames or { { file = active.file, line = cursor } }, {}, false
  for buffer, pane in pairs(panes) do
    ranges[buffer] = source_map.runs_from(pane.runs, frames[1].file, frames[1].line)
    has_instructions = has_instructions or #ranges[buffer] > 0
    for _, frame in ipairs(frames) do
      if frame.file == pane.file then
        table.insert(ranges[buffer], { start = frame.line, ['end'] = frame.line + 1 })
      end
    end
  end
  return has_instructions and ranges or {}
end

local function bring_into_view(window, ranges)
  local top, bottom = vim.fn.line('w0', window) - 1, vim.fn.line('w$', window)
  if #ranges > 0 and not vim.iter(ranges):any(function(range) return range.start < bottom and top < range['end'] end) then
    vim.api.nvim_win_call(window, function()
      vim.fn.cursor(ranges[1].start + 1, 1)
      vim.cmd('normal! zz')
    end)
  end
end

local function mark()
  clear(marks)
  for buffer, ranges in pairs(marked(shown.panes)) do
    for _, range in ipairs(ranges) do
      highlight(buffer, marks, 'SassLspSourceLine', range.start, range['end'])
    end
    if has_moved and buffer ~= vim.api.nvim_get_current_buf() then
      bring_into_view(vim.fn.bufwinid(buffer), ranges)
    end
  end
  has_moved = false
end

-- The visible buffers, and a text that changes whenever their colours may.
local function look()
  local ticks = {}
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local buffer = vim.api.nvim_win_get_buf(window)
    if vim.api.nvim_win_get_config(window).relative == '' then
      ticks[buffer] = { vim.api.nvim_buf_get_changedtick(buffer), #vim.lsp.get_clients { name = 'sass_lsp', bufnr = buffer } }
    end
  end
  local is_colored = vim.tbl_get(vim.lsp.config.sass_lsp, 'settings', 'sassLsp', 'sourceColors') ~= false
  return vim.tbl_keys(ticks), vim.inspect { ticks, is_colored, vim.o.background, vim.g.colors_name }, is_colored
end

local function refresh()
  local buffers, layout, is_colored = look()
  if layout == shown.layout then
    return mark()
  end
  turn = turn + 1
  local own_turn = turn
  source_map.of(#buffers > 1 and buffers or {}, false, function(maps)
    if own_turn == turn and select(2, look()) == layout then
      clear(bands)
      clear(marks)
      shown = { panes = panes_of(maps), layout = layout }
      if is_colored then
        color(shown.panes)
      end
      mark()
    end
  end)
end

local function refresh_soon(event)
  has_moved = has_moved or event.event == 'CursorMoved' -- nothing else scrolls the other side
  timer:start(PAUSE_MS, 0, vim.schedule_wrap(refresh))
end

-- Not before there is a listing, so that other work does not pay for it.
function M.start()
  local group = vim.api.nvim_create_augroup('sass_lsp.side_by_side', {})
  -- After a rebuild, the diagnostics are the only event of a buffer that is not the current one.
  local events = {
    'CursorMoved', 'TextChanged', 'InsertLeave', 'BufWinEnter', 'WinEnter', 'WinClosed', 'LspAttach', 'DiagnosticChanged', 'ColorScheme',
  }
  vim.api.nvim_create_autocmd(events, { group = group, callback = refresh_soon })
  vim.api.nvim_create_autocmd('BufUnload', { group = group, callback = function(event) source_map.forget(event.buf) end })
end

return M

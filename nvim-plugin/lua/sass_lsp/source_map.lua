-- Which lines of a listing each source line has given. A run has the lines from `start` to before `end`, counted
-- from 0, and its `frames`, the innermost first. One that is not `readable` must not be opened.

local M = {}

local known = {} -- by buffer

-- The compiler and the editor may have reached a file by different links.
local function real(path)
  return vim.uv.fs_realpath(path) or path
end

function M.file_of(buffer)
  return real(vim.api.nvim_buf_get_name(buffer))
end

local function name_files(runs)
  local files = {}
  for _, run in ipairs(runs) do
    for _, frame in ipairs(run.frames) do
      if not files[frame.uri] then
        local path = vim.uri_to_fname(frame.uri)
        files[frame.uri] = frame.readable and real(path) or path
      end
      frame.file = files[frame.uri]
    end
  end
  return runs
end

local function fetch(buffer, is_afresh, done)
  local client = vim.lsp.get_clients({ name = 'sass_lsp', bufnr = buffer })[1]
  local tick = vim.api.nvim_buf_get_changedtick(buffer)
  if not is_afresh and known[buffer] and known[buffer].tick == tick then
    return done(known[buffer].runs)
  end
  local is_sent = client and client:request('sassLsp/sourceLines', { uri = vim.uri_from_bufnr(buffer) }, function(_, runs)
    known[buffer] = runs and { tick = tick, runs = name_files(runs) }
    done(runs or {})
  end, buffer)
  return is_sent or done {}
end

-- Calls `done` with the runs by buffer. Ask afresh before opening a file, since what may be read can have changed.
function M.of(buffers, is_afresh, done)
  local maps, waiting = {}, #buffers
  for _, buffer in ipairs(buffers) do
    fetch(buffer, is_afresh, function(runs)
      maps[buffer], waiting = runs, waiting - 1
      return waiting == 0 and done(maps)
    end)
  end
  return #buffers == 0 and done(maps)
end

function M.forget(buffer)
  known[buffer] = nil
end

function M.run_at(runs, line)
  return vim.iter(runs):find(function(run) return run.start <= line and line < run['end'] end)
end

-- With what was inlined at that line.
function M.runs_from(runs, file, line)
  return vim.tbl_filter(function(run)
    for _, frame in ipairs(run.frames) do
      if frame.line == line and frame.file == file then
        return true
      end
    end
    return false
  end, runs)
end

return M

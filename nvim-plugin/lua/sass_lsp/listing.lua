-- The buffer that holds a kernel's listing, and follows a rebuild.

local binaries = require('sass_lsp.binary')
local views = require('sass_lsp.views')

local M = {}

local NOTICE = '// Not up to date: '

-- vim.lsp.enable passes over a buffer that is no file.
local function attach(buffer, binary)
  local config = vim.deepcopy(vim.lsp.config.sass_lsp)
  if type(config.root_dir) ~= 'string' then
    config.root_dir = vim.fs.root(binary, config.root_markers)
  end
  vim.lsp.start(config, { bufnr = buffer, reuse_client = config.reuse_client })
end

-- The old text stays, so that a build that first removes the file does not lose the reader's place.
local function with_notice(buffer, problem)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
  if vim.startswith(lines[1], NOTICE) then
    table.remove(lines, 1)
  end
  -- Or a name in the reason could be read as code.
  table.insert(lines, 1, NOTICE .. views.on_one_line(problem):gsub('/%*', ' '):gsub('sass%-lsp:', ' '))
  return lines
end

function M.load(buffer, binary, chip, kernel)
  local is_attached = false
  views.protect(buffer)
  binaries.follow(binary, buffer, function()
    return binaries.listing(binary, chip, kernel, function(text, problem)
      views.fill(buffer, text and vim.split(text, '\n', { trimempty = true }) or with_notice(buffer, problem))
      if text and not is_attached then
        is_attached = true
        vim.bo[buffer].filetype = vim.startswith(chip, 'sm_') and 'nvidia-sass' or 'amdgcn'
        attach(buffer, binary)
      end
    end)
  end)
end

return M

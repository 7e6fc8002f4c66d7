local M = {}

local function check_server()
  local command = vim.lsp.config.sass_lsp.cmd
  if type(command) ~= 'table' then
    return vim.health.info('The server is started by a function of yours.')
  end
  if vim.fn.executable(command[1]) == 0 then
    return vim.health.error(command[1] .. ' was not found.', {
      'Run `pip install .` in a clone of sass-lsp, and put that environment on the PATH.',
      "Or name the executable: vim.lsp.config('sass_lsp', { cmd = { '/path/to/sass-lsp' } })",
    })
  end
  local result = vim.system(vim.list_extend(vim.deepcopy(command), { '--version' }), { text = true }):wait()
  if result.code == 0 then
    vim.health.ok(('%s, at %s'):format(vim.trim(result.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(command[1] .. ' does not start: ' .. result.stderr)
  end
end

local function check_parser(filetype)
  local parsers = require('sass_lsp.parsers')
  local library = parsers.library(filetype)
  if not library then
    vim.health.warn(parsers.source(filetype) .. ' is missing.', 'Use the plugin from within a clone of sass-lsp.')
  elseif vim.uv.fs_stat(library) then
    vim.health.ok(filetype .. ': the parser is compiled')
  elseif parsers.failures[filetype] then
    vim.health.error(filetype .. ': the parser did not compile: ' .. parsers.failures[filetype])
  elseif vim.fn.executable(parsers.compiler) == 1 then
    vim.health.ok(filetype .. ': the parser will be compiled when such a file is opened')
  else
    vim.health.warn(filetype .. ': highlighting needs a C compiler.', 'Install one as cc, or name it in $CC.')
  end
end

function M.check()
  vim.health.start('Server')
  check_server()
  vim.health.start('Highlighting')
  for filetype in vim.spairs(require('sass_lsp.parsers').grammars) do
    check_parser(filetype)
  end
end

return M

-- Edits the open file as a user would, and writes what Neovim then holds to `report`.
local report = {}

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), 'waited in vain for ' .. what)
end

local function keys(typed)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(typed, true, false, true), 'x', false)
end

local function floating_text()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then
      return table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), ' ')
    end
  end
end

local function session()
  await('a diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
  local problem = vim.diagnostic.get(0)[1]
  table.insert(report, vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col))

  keys('/oops<CR>cwG<Esc>')
  await('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)

  vim.lsp.buf.definition()
  await('the jump', function() return vim.fn.line('.') == 2 end)

  vim.lsp.buf.rename('Γ')
  await('the rename', function() return vim.fn.getline(3):find('Γ') end)
  table.insert(report, vim.fn.getline(2))
  table.insert(report, vim.fn.getline(3))

  vim.lsp.buf.hover()
  await('the hover', floating_text)
  table.insert(report, floating_text())

  vim.api.nvim_buf_set_lines(0, 0, 0, false, { 'include("late.mx")' })
  await('the missing file', function() return #vim.diagnostic.get(0) == 1 end)
  vim.fn.system({ 'touch', 'late.mx' })
  await('the new file to be seen', function() return #vim.diagnostic.get(0) == 0 end)
end

local ok, failure = pcall(session)
vim.fn.writefile(ok and report or { tostring(failure) }, 'report')
vim.cmd('qall!')

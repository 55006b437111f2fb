-- Neovim only: attaches the buffers of our file types to one `loopless lsp`.
-- Set vim.g.loopless_path if loopless is not on the PATH, or to false to start no server.

local client

local function attach(event)
  if vim.g.loopless_path == false then
    return
  end
  local command = vim.fn.expand(vim.g.loopless_path or 'loopless')
  if vim.fn.executable(command) == 0 then
    vim.notify_once('Cannot run ' .. command .. '. Set g:loopless_path to the path of bin/loopless.', vim.log.levels.WARN)
    return
  end
  if not (client and vim.lsp.get_client_by_id(client)) then
    -- vim.lsp.start came with Neovim 0.8, and start_client is deprecated since 0.11.
    local start = vim.lsp.start or vim.lsp.start_client
    client = start({ name = 'loopless', cmd = { command, 'lsp' }, root_dir = vim.fn.getcwd() })
  end
  if client then
    vim.lsp.buf_attach_client(event.buf, client)
    vim.bo[event.buf].omnifunc = 'v:lua.vim.lsp.omnifunc'
  end
end

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('loopless', {}),
  pattern = { 'matexpr', 'uir', 'let', 'loopless-matlab' },
  callback = attach,
})

-- Neovim as a real client, set up by the lines in the manual. `cargo xtask neovim` runs this with goap-cli on the PATH.

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(loadstring(assert(manual:match("```lua\n(.-)```"), "the manual has no Lua")))()
vim.cmd("filetype on")
local status ---@type integer?
vim.lsp.config("goap", { on_exit = function(code) status = code end })

local folder = vim.fn.tempname() .. "/my gäme [1]"
vim.fn.mkdir(folder .. "/.git", "p")
vim.fn.mkdir(folder .. "/tests")
local archetype, scenario = folder .. "/cat.goap.json", folder .. "/tests/cat.scenario.json"
vim.fn.writefile({
  "{\r",
  '  "facts": { /* 🐈 */ "fed": { "type": "bool" } },\r',
  '  "actions": { "eat 🐟": { "effects": { "fedd": true } } },\r',
  '  "goals": { "dine": { "wants": { "fed": true } } }\r',
  "}\r",
}, archetype)
vim.fn.writefile({ '{ "archetype": "../cat.goap.json", "duration": 2, "expect": { "final": { "fed": true } } }' }, scenario)

---Waits until `actual` gives what is expected.
---@param what string
---@param expected any
---@param actual fun(): any
local function eventually(what, expected, actual)
  local function holds()
    return vim.deep_equal(actual(), expected)
  end
  assert(vim.wait(30000, holds, 20), ("%s: expected %s, got %s"):format(what, vim.inspect(expected), vim.inspect(actual())))
  io.stdout:write("ok ", what, "\n")
end

---@param path string
---@return fun(): string[] findings each as its code and the text that it marks
local function findings(path)
  return function()
    return vim.tbl_map(function(it)
      return it.code .. " " .. vim.api.nvim_buf_get_text(it.bufnr, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
    end, vim.diagnostic.get(vim.fn.bufadd(path)))
  end
end

---@param path string
---@param number integer
---@return fun(): string?
local function line(path, number)
  return function()
    return vim.fn.getbufline(vim.fn.bufadd(path), number)[1]
  end
end

---@param path string
---@param pattern string
local function go_to(path, pattern)
  vim.api.nvim_set_current_buf(vim.fn.bufadd(path))
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

---@param method string
---@return any result for the cursor's position
local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local response = assert(client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 30000))
  return assert(response.result, vim.inspect(response.err))
end

go_to(archetype, "fedd")
eventually("a finding marks its text", { 'unknown-fact "fedd"' }, findings(archetype))

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
eventually("a quick fix is applied", '  "actions": { "eat 🐟": { "effects": { "fed": true } } },', line(archetype, 3))
eventually("the finding goes", {}, findings(archetype))

go_to(archetype, "dine")
eventually("a goal's hover has its plan", true, function()
  return ask("textDocument/hover").contents.value:find("1. eat 🐟", 1, true) ~= nil
end)

go_to(archetype, 'wants": { "\\zsfed')
vim.lsp.buf.definition()
eventually("go to definition lands after the emoji", { 2, #'  "facts": { /* 🐈 */ "' }, function()
  return vim.api.nvim_win_get_cursor(0)
end)

vim.lsp.buf.rename("sated")
eventually("rename reaches a closed scenario", true, function()
  return (line(scenario, 1)() or ""):find('{ "sated": true }', 1, true) ~= nil
end)

go_to(archetype, "sated")
vim.cmd("normal! cwfull")
eventually("an edit after the emoji arrives", { 'unknown-fact "sated"', 'unknown-fact "sated"' }, findings(archetype))
vim.api.nvim_buf_set_lines(0, 2, 4, true, {})
eventually("the scenario follows unsaved text", { 'unknown-fact "sated"' }, findings(scenario))

vim.api.nvim_buf_set_lines(0, 2, 3, true, { '  "goals": { "🐟": { "wants": { "f ' })
go_to(archetype, '"f\\zs $')
local item = ask("textDocument/completion").items[1]
vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
eventually("completion works in half-typed text", '  "goals": { "🐟": { "wants": { "full":  ', line(archetype, 3))

vim.lsp.get_clients()[1]:stop()
eventually("the server exits with 0", 0, function() return status end)

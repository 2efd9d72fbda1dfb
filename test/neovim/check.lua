-- Runs the Neovim set-up exactly as docs/editors.md gives it, on the example of mistakes.
local function check()
  local bin = vim.fn.tempname()
  vim.fn.mkdir(bin, "p")
  vim.loop.fs_symlink(vim.fn.fnamemodify("dist/tooldef.js", ":p"), bin .. "/tooldef")
  vim.env.PATH = bin .. ":" .. vim.env.PATH
  vim.o.swapfile = false

  local page = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
  assert(loadstring(page:match("```lua\n(.-)```")))()
  vim.cmd("edit examples/mistakes.tool.json")

  local function has(code)
    return #vim.tbl_filter(function(each) return each.code == code end, vim.diagnostic.get(0)) > 0
  end
  local function ask(method, params)
    local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 30000)))
    return assert(answer.result, method .. " gave nothing")
  end
  local function cursor_at(text)
    vim.fn.search(text, "cw")
    return vim.lsp.util.make_position_params(0, "utf-16")
  end

  assert(vim.wait(30000, function() return has("unknown-root") end), "no diagnostic came")
  assert(ask("textDocument/hover", cursor_at("args.dish")).contents.value:find("not percent%-encoded"), "the hover is wrong")

  local at = cursor_at("userdate")
  local range = { start = at.position, ["end"] = at.position }
  local actions = ask("textDocument/codeAction", { textDocument = at.textDocument, range = range, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  assert(vim.fn.search("{{userdata.guest_id}}", "cw") > 0, "the fix was not applied")
  assert(vim.wait(30000, function() return not has("unknown-root") and has("undeclared-arg") end), "the diagnostic stayed")
end

local ok, problem = pcall(check)
local version = vim.version()
io.stdout:write(("%s Neovim %d.%d: %s\n"):format(ok and "ok  " or "FAIL", version.major, version.minor, problem or "diagnostics, a hover and a quick fix"))
vim.cmd(ok and "qall!" or "cquit!")

-- Runs the set-up that docs/editors.md gives for this Neovim, exactly as it stands there, on a copy of the examples.
local function check()
  local home = vim.fn.tempname()
  vim.fn.mkdir(home .. "/bin", "p")
  home = vim.loop.fs_realpath(home)
  vim.loop.fs_symlink(vim.fn.fnamemodify("dist/tooldef.js", ":p"), home .. "/bin/tooldef")
  vim.env.PATH = home .. "/bin:" .. vim.env.PATH
  vim.o.swapfile = false
  local project = home .. "/my project"
  vim.fn.system({ "cp", "-R", "examples", project })
  vim.fn.mkdir(project .. "/.git")

  local current, old = table.concat(vim.fn.readfile("docs/editors.md"), "\n"):match("```lua\n(.-)```.-```lua\n(.-)```")
  assert(loadstring(vim.fn.has("nvim-0.11") == 1 and current or old))()
  vim.cmd("edit " .. vim.fn.fnameescape(project .. "/mistakes.tool.json"))

  local function count(code, buffer)
    return #vim.tbl_filter(function(each) return each.code == code end, vim.diagnostic.get(buffer or 0))
  end
  local function eventually(holds, problem)
    assert(vim.wait(30000, holds), problem)
  end
  local function client()
    return select(2, next((vim.lsp.get_clients or vim.lsp.get_active_clients)()))
  end
  local function ask(method, params)
    local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 30000)))
    return assert(answer.result, method .. " gave nothing")
  end
  local function cursor_at(text)
    vim.fn.search(text, "cw")
    return vim.lsp.util.make_position_params(0, "utf-16")
  end

  eventually(function() return count("unknown-root") > 0 end, "no diagnostic came")
  assert(count("unknown-root") == 1, "a diagnostic came twice")
  assert((client().root_dir or client().config.root_dir) == project, "the server is not rooted at the project")
  assert(ask("textDocument/hover", cursor_at("args.dish")).contents.value:find("not percent%-encoded"), "the hover is wrong")

  local at = cursor_at("userdate")
  local range = { start = at.position, ["end"] = at.position }
  local actions = ask("textDocument/codeAction", { textDocument = at.textDocument, range = range, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  assert(vim.fn.search("{{userdata.guest_id}}", "cw") > 0, "the fix was not applied")
  eventually(function() return count("unknown-root") == 0 and count("undeclared-arg") > 0 end, "the diagnostic stayed")

  -- Another program writes a file, and Neovim says nothing of it.
  local name = vim.fn.json_decode(vim.fn.getline(1, "$")).name
  vim.fn.writefile({ vim.fn.json_encode({ name = name, operations = { { kind = "end_call" } } }) }, project .. "/twin.tool.json")
  eventually(function() return count("duplicate-name") == 1 end, "the open file did not follow the disk")
  local twin = vim.fn.bufadd(project .. "/twin.tool.json")
  eventually(function() return count("duplicate-name", twin) == 1 end, "the closed file has no diagnostic")

  -- A prompt in a file of its own.
  local tool = vim.api.nvim_get_current_buf()
  vim.o.hidden = true
  vim.fn.writefile({ '{ "name": "Own", "prompt": { "$file": "./own.md" } }' }, project .. "/own.agent.json")
  vim.fn.writefile({ "It is a {{system_vars.channel}} call." }, project .. "/own.md")
  vim.cmd("edit " .. vim.fn.fnameescape(project .. "/own.md"))
  vim.fn.append("$", "{{userdate.name}}")
  eventually(function() return count("unknown-root") == 1 end, "the prompt's file has no diagnostic")
  assert(ask("textDocument/hover", cursor_at("channel")).contents.value:find("system_vars"), "the prompt's file has no hover")
  vim.api.nvim_set_current_buf(tool)

  local running = client()
  if vim.fn.has("nvim-0.11") == 1 then running:stop() else running.stop() end
  eventually(function() return client() == nil end, "the server did not stop")
  vim.cmd("edit!")
  eventually(function() return count("unknown-root") == 1 end, "the server did not come back")
end

local ok, problem = pcall(check)
local version = vim.version()
io.stdout:write(("%s Neovim %d.%d: %s\n"):format(ok and "ok  " or "FAIL", version.major, version.minor, problem or "diagnostics, a hover, a quick fix, the disk, a prompt's file and a restart"))
vim.cmd(ok and "qall!" or "cquit!")

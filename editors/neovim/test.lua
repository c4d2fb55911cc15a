-- Drives `antsc lsp` from Neovim, with the keys that the manual names. `run-test` starts it.

local function eventually(what, holds)
  assert(vim.wait(30000, holds, 20), "Neovim did not get " .. what)
  io.stdout:write("Neovim got " .. what .. "\n")
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

local function open(name)
  vim.cmd.edit(name)
  eventually("a server for " .. name, function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "antsc" }) == 1
  end)
  return vim.api.nvim_get_current_buf()
end

local function go_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word) > 0, word)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function test()
  vim.fn.writefile({ "/// Turns right round.", "fun spin() { repeat 3 { turn Right } }" }, "steps.ant")
  vim.fn.writefile({ 'use "steps.ant";', "loop{spin();/* é🐜 */ turn Lfet;}" }, "main.ant")
  local main = open("main.ant")
  assert(vim.bo.commentstring == "// %s")

  eventually("an error at its column", function()
    local found = errors()[1]
    return found and vim.api.nvim_buf_get_text(0, 1, found.col, 1, found.end_col, {})[1] == "Lfet"
  end)
  vim.cmd("%s/Lfet/Left/")
  eventually("rid of the error, with no save", function()
    return #errors() == 0
  end)
  eventually("the costs", function()
    return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 })):find("4 of 10,000 states") ~= nil
  end)
  eventually("colours", function()
    return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos(0, 1, 5) or {}, 1, "type") == "function"
  end)

  go_to("spin")
  press("K")
  eventually("a hover", function()
    local window = vim.b.lsp_floating_preview
    local shown = window and text(vim.api.nvim_win_get_buf(window)) or ""
    return shown:find("Turns right round.", 1, true) and shown:find("always 3", 1, true)
  end)

  press("<C-]>")
  eventually("a definition", function()
    return vim.fn.expand("%:t") == "steps.ant" and vim.fn.line(".") == 2
  end)
  local steps = vim.api.nvim_get_current_buf()

  go_to("spin")
  vim.ui.input = function(_, confirm)
    confirm("whirl")
  end
  press("grn")
  eventually("a rename across two files", function()
    return text(steps):find("fun whirl()", 1, true) and text(main):find("{whirl();", 1, true)
  end)

  vim.cmd.buffer(main)
  vim.lsp.buf.format({ timeout_ms = 30000 })
  eventually("a format", function()
    return text(main) == 'use "steps.ant";\nloop { whirl(); /* é🐜 */ turn Left }'
  end)

  vim.fn.writefile({ "const  A: Brain = ant! {mark Left;};" }, "main.rs")
  local rust = open("main.rs")
  eventually("an error in a macro", function()
    return vim.tbl_get(errors(), 1, "col") == text(rust):find("Left") - 1
  end)
  vim.lsp.buf.format({ timeout_ms = 30000 })
  eventually("a format of a macro", function()
    return text(rust) == "const  A: Brain = ant! { mark Left };"
  end)
end

vim.schedule(function()
  local passed, cause = pcall(test)
  if not passed then
    io.stderr:write(cause .. "\n")
  end
  vim.cmd(passed and "qall!" or "cquit!")
end)

-- Drives `antsc lsp` from Neovim, with the keys that the manual names. `run-test` starts it.

local function eventually(what, holds)
  assert(vim.wait(180000, holds, 20), "Neovim did not get " .. what)
  io.stdout:write("Neovim got " .. what .. "\n")
end

-- rust-analyzer drops a request, or its check after a save, if a change to a file arrives while it works. So an action
-- that needs that server is repeated until it has its effect.
local function after_repeating(action, what, holds)
  for _ = 1, 12 do
    action()
    if vim.wait(15000, holds, 20) then
      break
    end
  end
  eventually(what, holds)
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

local function rename(word, new_name)
  go_to(word)
  vim.ui.input = function(_, confirm)
    confirm(new_name)
  end
  press("grn")
end

local function format()
  vim.lsp.buf.format({ timeout_ms = 30000 })
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function test_alone()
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

  rename("spin", "whirl")
  eventually("a rename across two files", function()
    return text(steps):find("fun whirl()", 1, true) and text(main):find("{whirl();", 1, true)
  end)

  vim.cmd.buffer(main)
  format()
  eventually("a format", function()
    return text(main) == 'use "steps.ant";\nloop { whirl(); /* é🐜 */ turn Left }'
  end)

  vim.fn.writefile({ "const  A: Brain = ant! {mark Left;};" }, "main.rs")
  local rust = open("main.rs")
  eventually("an error in a macro", function()
    return vim.tbl_get(errors(), 1, "col") == text(rust):find("Left") - 1
  end)
  format()
  eventually("a format of a macro", function()
    return text(rust) == "const  A: Brain = ant! { mark Left };"
  end)
end

local function test_running_a_test()
  vim.fn.writefile({ 'test "turns" {', '  world "r0";', '  expect "r1"', "}" }, "tests.ant")
  open("tests.ant")
  vim.lsp.buf.code_action({ apply = true })
  eventually("a failure at its step", function()
    return vim.tbl_get(errors(), 1, "lnum") == 2 and errors()[1].code == "test-fails"
  end)
end

-- Whether the buffer's diagnostics come from just these sources, in order of their lines.
local function lists(sources)
  local found = vim.diagnostic.get(0)
  table.sort(found, function(first, second)
    return first.lnum < second.lnum
  end)
  return vim.deep_equal(sources, vim.tbl_map(function(diagnostic)
    return diagnostic.source
  end, found))
end

local function test_beside_rust_analyzer()
  vim.lsp.config("rust_analyzer", {
    cmd = { "rust-analyzer" },
    filetypes = { "rust" },
    root_markers = { "Cargo.toml" },
  })
  vim.cmd("%bwipeout!")
  vim.lsp.enable("rust_analyzer")
  local rust = open("../crate/src/lib.rs")
  eventually("a saved mistake once, from Cargo", function()
    return lists({ "rustc" })
  end)
  vim.cmd("%s/loop{/loop{turn Rihgt;/")
  eventually("an unsaved mistake once, from antsc", function()
    return lists({ "rustc", "antsc" })
  end)

  after_repeating(format, "a format of the Rust and of the macro", function()
    return text(rust):find("loop { turn Rihgt; spin() }", 1, true) and text(rust):find("colony() -> Brain {", 1, true)
  end)
  after_repeating(vim.cmd.write, "both mistakes once, from Cargo", function()
    return lists({ "rustc", "rustc" })
  end)

  local function rename_constant()
    rename("SPINNER", "WHIRLER")
  end
  after_repeating(rename_constant, "a rename in Rust", function()
    return text(rust):find("    WHIRLER\n", 1, true)
  end)
  rename("spin", "whirl")
  eventually("a rename in the macro", function()
    return text(rust):find("fun whirl()", 1, true) and text(rust):find("; whirl()", 1, true)
  end)
end

vim.schedule(function()
  local passed, cause = pcall(function()
    test_alone()
    test_running_a_test()
    test_beside_rust_analyzer()
  end)
  if not passed then
    io.stderr:write(cause .. "\n")
  end
  vim.cmd(passed and "qall!" or "cquit!")
end)

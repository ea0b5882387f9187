-- Runs the manual's examples. docs/contributing.md says how blocks are marked.
local harness = require "harness"
local lfs = require "lfs"

local function code_blocks(text)
  local blocks = {}
  for language, marks, code in text:gmatch("\n```(%w*) *([^\n]*)\n(.-\n)```") do
    blocks[#blocks + 1] = { language = language, marks = marks, code = code }
  end
  return blocks
end

local function assert_clean(result)
  assert.equal("", result.err)
  assert.equal(0, result.status, result.out)
end

local function run_commands(code, folder)
  local path = harness.binary:match("(.*)/") .. ":" .. os.getenv("PATH")
  for command, shown in (code .. "$ "):gsub("\n%$ ", "\n\0$ "):gmatch("%$ ([^\n]+)\n([^\0]*)") do
    local options = { cwd = folder, env = { PATH = path } }
    local result = harness.exec({ "sh", "-c", "exec 2>&1; " .. command }, options)
    for line in shown:gmatch("[^\n]+") do
      assert(line == "..." or result.out:find(line, 1, true),
        ("%s\nshould print: %s\nbut printed:\n%s"):format(command, line, result.out))
    end
  end
end

local function check_syntax(block)
  if block.language == "lua" then assert(load(block.code, "=example")) end
  if block.language == "xml" then
    local document = "<_>" .. block.code .. "</_>"
    assert_clean(harness.exec({ "xmllint", "--noout", "-" }, { stdin = document }))
  end
end

local function run_page(text)
  local folder = text:find("<!-- examples: sample -->", 1, true) and harness.sample()
    or harness.folder()
  local blocks, has_files, has_tests = code_blocks(text), false, false
  for _, block in ipairs(blocks) do
    local file = block.marks:match("file=(%S+)")
    if file then
      harness.write(folder .. "/" .. file, block.code)
      has_files, has_tests = true, has_tests or file:find("^tests/") ~= nil
    elseif block.marks == "run" and block.language == "console" then
      run_commands(block.code, folder)
    elseif block.marks ~= "run" then
      check_syntax(block)
    end
  end
  if has_files then assert_clean(harness.troupe { "check", folder }) end
  if has_tests then assert_clean(harness.troupe { "test", folder }) end
  for _, block in ipairs(blocks) do
    if block.marks == "run" and block.language == "lua" then
      assert_clean(harness.troupe { folder, "--headless", "--ticks", 1, "--eval", block.code })
    end
  end
end

local pages = { "README.md" }
for name in lfs.dir("docs") do
  if name:find("%.md$") then pages[#pages + 1] = "docs/" .. name end
end
table.sort(pages)

for _, page in ipairs(pages) do
  local text = harness.read(page)
  describe(page, function()
    if text:find("\n```%l") then
      it("has working examples", function() run_page(text) end)
    end

    it("links only to files that exist", function()
      for target in text:gsub("```.-```", ""):gmatch("%]%(([^)#:]+)[)#]") do
        assert(harness.exists((page:match(".*/") or "") .. target), target .. " is missing")
      end
    end)
  end)
end

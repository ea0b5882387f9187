-- Runs the manual's examples, and follows its links.
-- docs/contributing.md says how blocks are marked.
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

--- Whether `output` has this line, in which "..." stands for any text.
local function shows(output, line)
  local pattern = line:gsub("%p", "%%%0"):gsub("%%%.%%%.%%%.", "[^\n]*")
  return output:find(pattern) ~= nil
end

local function run_commands(code, folder)
  local path = harness.binary:match("(.*)/") .. ":" .. os.getenv("PATH")
  for command, shown in (code .. "$ "):gsub("\n%$ ", "\n\0$ "):gmatch("%$ ([^\n]+)\n([^\0]*)") do
    local options = { cwd = folder, env = { PATH = path } }
    local result = harness.exec({ "sh", "-c", "exec 2>&1; " .. command }, options)
    for line in shown:gmatch("[^\n]+") do
      assert(shows(result.out, line),
        ("%s\nshould print: %s\nbut printed:\n%s"):format(command, line, result.out))
    end
    assert.equal(shown:find("error:") and 1 or 0, result.status, command .. "\n" .. result.out)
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
  local blocks, has_files, tests = code_blocks(text), false, {}
  for _, block in ipairs(blocks) do
    local file = block.marks:match("file=(%S+)")
    if file then
      harness.write(folder .. "/" .. file, block.code)
      has_files = true
      if file:find("^tests/") then tests[#tests + 1] = file end
    elseif block.marks == "run" and block.language == "console" then
      run_commands(block.code, folder)
    elseif block.marks ~= "run" then
      check_syntax(block)
    end
  end
  if has_files then assert_clean(harness.troupe { "check", folder }) end
  for _, file in ipairs(tests) do
    assert_clean(harness.troupe { "test", folder, "--filter", file })
  end
  for _, block in ipairs(blocks) do
    if block.marks == "run" and block.language == "lua" then
      assert_clean(harness.troupe { folder, "--headless", "--ticks", 1, "--eval", block.code })
    end
  end
end

local function prose(text)
  return (text:gsub("\n```.-\n```", ""))
end

--- The set of a page's anchors, made from its headings as GitHub makes them.
local function anchors(text)
  local found, uses = {}, {}
  for heading in ("\n" .. prose(text)):gmatch("\n#+ ([^\n]+)") do
    local anchor = heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")
    found[uses[anchor] and anchor .. "-" .. uses[anchor] or anchor] = true
    uses[anchor] = (uses[anchor] or 0) + 1
  end
  return found
end

local function check_link(page, link)
  local file, anchor = link:match("^([^#]*)#?(.*)")
  local path = file == "" and page or (page:match(".*/") or "") .. file
  assert(harness.exists(path), link .. " leads to no file")
  assert(anchor == "" or anchors(harness.read(path))[anchor], link .. " leads to no heading")
end

local pages = { "README.md", "CHANGELOG.md" }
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

    it("links only to files and headings that exist", function()
      for link in prose(text):gmatch("%]%(([^):]+)%)") do check_link(page, link) end
    end)
  end)
end

describe("the manual", function()
  it("has every page linked from the README", function()
    local readme = harness.read("README.md")
    for _, page in ipairs(pages) do
      assert(page == "README.md" or readme:find("](" .. page, 1, true), page .. " is not linked")
    end
  end)

  it("has every command and option on the command line's page", function()
    local page = harness.read("docs/command-line.md")
    for command in harness.troupe({ "--help" }).out:gmatch("\n  (%l+)") do
      assert(page:find("\n| `" .. command, 1, true), command .. " is missing")
      for option in harness.troupe({ command, "--help" }).out:gmatch("\n  (%-%-[%l-]+)") do
        assert(page:find(option, 1, true), option .. " is missing")
      end
    end
  end)
end)

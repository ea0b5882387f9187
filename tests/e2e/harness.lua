-- What the end-to-end tests and the benchmarks share: scratch games, and runs of the real binary.
local lfs = require "lfs"

local harness = {}

harness.root = lfs.currentdir()
harness.binary = os.getenv("TROUPE") or harness.root .. "/build/troupe"

--- One word for the shell.
function harness.quote(text)
  return "'" .. tostring(text):gsub("'", [['\'']]) .. "'"
end

local function command_line(words)
  local quoted = {}
  for i, word in ipairs(words) do quoted[i] = harness.quote(word) end
  return table.concat(quoted, " ")
end

function harness.exists(path)
  return lfs.attributes(path) ~= nil
end

function harness.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

--- Makes any missing folders.
function harness.write(path, bytes)
  for slash in path:gmatch("()/") do lfs.mkdir(path:sub(1, slash)) end
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
end

--- Replaces the first `old`, which is plain text and must be there.
function harness.edit(path, old, new)
  local text = harness.read(path)
  local first, last = text:find(old, 1, true)
  assert(first, ("%s does not hold %q"):format(path, old))
  harness.write(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

function harness.sleep(seconds)
  os.execute("sleep " .. seconds)
end

-- Removed when Lua exits.
local scratch = setmetatable({ path = io.popen("mktemp -d"):read("l"), count = 0 }, {
  __gc = function(self) os.execute("rm -rf " .. harness.quote(self.path)) end,
})

--- A path that does not exist yet.
function harness.temporary(suffix)
  scratch.count = scratch.count + 1
  return ("%s/%d%s"):format(scratch.path, scratch.count, suffix or "")
end

--- A new folder holding `files`, a table from path to content. Returns its path.
function harness.folder(files)
  local folder = harness.temporary()
  assert(lfs.mkdir(folder))
  for path, bytes in pairs(files or {}) do harness.write(folder .. "/" .. path, bytes) end
  return folder
end

--- A copy of the sample game that a test may edit.
function harness.sample()
  local folder = harness.folder()
  for _, entry in ipairs { "game.xml", "actors", "scripts", "levels", "assets", "mods" } do
    local from = harness.root .. "/" .. entry
    if harness.exists(from) then assert(os.execute(command_line { "cp", "-r", from, folder })) end
  end
  return folder
end

local function in_setting(words, options)
  -- Saves and settings go to a fresh folder, unless the test names one.
  local prefix = { "env", "XDG_DATA_HOME=" .. harness.temporary(), "SDL_AUDIODRIVER=dummy" }
  for name, value in pairs(options.env or {}) do prefix[#prefix + 1] = name .. "=" .. value end
  local change_folder = "cd " .. harness.quote(options.cwd or harness.root)
  return ("%s && exec %s %s"):format(change_folder, command_line(prefix), command_line(words))
end

local function assert_no_sanitizer_report(text)
  assert(not text:find("ERROR: %a+Sanitizer") and not text:find(": runtime error: "), text)
end

--- Runs any program. Options: stdin (text), cwd, env, timeout (seconds).
--- Returns { status, out, err }.
function harness.exec(words, options)
  options = options or {}
  local input, out, err = harness.temporary(), harness.temporary(), harness.temporary()
  harness.write(input, options.stdin or "")
  local limited = { "timeout", "-k", 5, options.timeout or 300, table.unpack(words) }
  local line = ("%s <%s >%s 2>%s"):format(in_setting(limited, options), input, out, err)
  local _, how, status = os.execute(line)
  local result = { out = harness.read(out), err = harness.read(err) }
  result.status = how == "signal" and 128 + status or status
  assert_no_sanitizer_report(result.err)
  return result
end

function harness.has_program(name)
  return harness.exec({ "sh", "-c", 'command -v "$0"', name }).status == 0
end

--- Runs troupe with these arguments; as `exec` otherwise.
function harness.troupe(arguments, options)
  return harness.exec({ harness.binary, table.unpack(arguments) }, options)
end

--- Calls `check` until it returns something, and returns that.
function harness.wait_until(check, describe)
  local deadline = os.time() + 60
  repeat
    local result = check()
    if result then return result end
    harness.sleep(0.01)
  until os.time() > deadline
  error("timed out waiting for " .. (describe and describe() or "a condition"), 2)
end

local Process = {}
Process.__index = Process

--- Starts any program in the background. Keep it in a <close> variable, or call `stop`.
function harness.spawn(words, options)
  local folder = harness.folder { out = "", err = "" }
  local line = ("echo $$ >%s/pid && %s >%s/out 2>%s/err")
    :format(folder, in_setting(words, options or {}), folder, folder)
  return setmetatable({ folder = folder, stdin = io.popen(line, "w"), asked = 0 }, Process)
end

--- Starts troupe in the background; as `spawn` otherwise.
function harness.start(arguments, options)
  return harness.spawn({ harness.binary, table.unpack(arguments) }, options)
end

function Process:out() return harness.read(self.folder .. "/out") end
function Process:err() return harness.read(self.folder .. "/err") end

function Process:pid()
  return harness.wait_until(function()
    local path = self.folder .. "/pid"
    return harness.exists(path) and tonumber(harness.read(path))
  end)
end

function Process:send(line)
  assert(self.stdin:write(line, "\n"))
  assert(self.stdin:flush())
end

--- Waits until stdout or stderr holds this plain text.
function Process:wait_for(text)
  harness.wait_until(function() return (self:out() .. self:err()):find(text, 1, true) end,
    function() return ("%q in:\n%s%s"):format(text, self:out(), self:err()) end)
end

--- Evaluates a Lua expression in the running game, and returns its values as `print` shows them.
function Process:ask(expression)
  self.asked = self.asked + 1
  self:send(("print('answer %d:', %s)"):format(self.asked, expression))
  return harness.wait_until(
    function() return self:out():match("answer " .. self.asked .. ":\t?(.-)\n") end,
    function() return expression .. "\n" .. self:err() end)
end

--- Asks until the answer is `expected`.
function Process:wait_until(expression, expected)
  local answer
  harness.wait_until(function()
    answer = self:ask(expression)
    return answer == tostring(expected)
  end, function()
    return ("%s to be %s, not %s\n%s"):format(expression, expected, answer, self:err())
  end)
end

--- Ends it with SIGTERM, or the signal named. Returns { status, out, err }.
function Process:stop(signal)
  if not self.result then
    os.execute(("kill -%s %d 2>/dev/null"):format(signal or "TERM", self:pid()))
    local _, how, status = self.stdin:close()
    status = how == "signal" and 128 + status or status
    self.result = { status = status, out = self:out(), err = self:err() }
    assert_no_sanitizer_report(self.result.err)
  end
  return self.result
end

function Process:__close() self:stop() end

--- Starts an X server of its own. Pass `display.env` as the env of the programs that use it.
function harness.display(size)
  local screen = (size or "1280x720") .. "x24"
  local server = harness.spawn { "Xvfb", "-displayfd", 1, "-noreset", "-screen", 0, screen }
  local number = harness.wait_until(function() return server:out():match("(%d+)\n") end)
  server.env = { DISPLAY = ":" .. number }
  return server
end

return harness

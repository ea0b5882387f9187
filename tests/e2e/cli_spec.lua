local harness = require "harness"

local GAME = {
  ["game.xml"] = '<Game id="cli" start="levels/one.xml"/>',
  ["levels/one.xml"] = '<Level><Actor type="Log"><Logger/></Actor></Level>',
  ["scripts/logger.lua"] = [[
    local Logger = component "Logger" {}
    function Logger:update()
      if input.pressed("jump") then print("pressed", world.tick()) end
      if input.released("jump") then print("released", world.tick()) end
    end]],
}

local function run(arguments, options)
  return harness.troupe({ harness.folder(GAME), "--headless", table.unpack(arguments) }, options)
end

local function with_input(text)
  local path = harness.temporary(".txt")
  harness.write(path, text)
  return run { "--ticks", 20, "--input", path }
end

describe("usage", function()
  it("prints help and the version on stdout", function()
    assert.matches("^Usage: troupe %[COMMAND%]", harness.troupe({ "--help" }).out)
    assert.matches("%-%-filter", harness.troupe({ "test", "--help" }).out)
    assert.matches("^troupe %d+%.%d+%.%d+\n$", harness.troupe({ "--version" }).out)
  end)

  for cause, arguments in pairs {
    ["did you mean '--headless'"] = { "--headles" },
    ["did you mean 'check'"] = { "chek" },
    ["--ticks needs N"] = { "--ticks" },
    ["not '-1'"] = { "--ticks", "-1" },
    ["not '1x'"] = { "--seed=1x" },
    ["check has no option '--ticks'"] = { "check", "--ticks", 1 },
    ["render needs LEVEL PNG"] = { "render", "one.xml" },
    ["'nowhere' is not a game"] = { "run", "nowhere" },
    ["--replay takes no --load"] = { "--replay", "a", "--load", "b" },
  } do
    it("refuses with: " .. cause, function()
      local result = harness.troupe(arguments)
      assert.same({ 2, "" }, { result.status, result.out })
      assert.matches(cause, result.err, 1, true)
    end)
  end
end)

describe("run", function()
  it("runs the ticks asked for, in the current folder's game", function()
    local arguments = { "--headless", "--ticks", 7, "--eval", "world.tick(), world.count()" }
    local result = harness.troupe(arguments, { cwd = harness.folder(GAME) })
    assert.same({ status = 0, out = "7\t1\n", err = "" }, result)
  end)

  it("gives a headless run seed 0 unless told", function()
    local function number(...) return run({ "--ticks", 0, "--eval", "math.random()", ... }).out end
    assert.equal(number(), number("--seed", 0))
    assert.not_equal(number(), number("--seed", 1))
  end)

  it("exits with 1 after a failed --eval or a missing level", function()
    local result = run { "--ticks", 1, "--eval", "error('boom')" }
    assert.equal(1, result.status)
    assert.matches("boom", result.err)
    result = run { "--level", "levels/on.xml" }
    assert.equal(1, result.status)
    assert.matches("levels/on.xml", result.err, 1, true)
  end)

  it("runs lines from stdin, and goes on after a bad one", function()
    local result = run({}, { stdin = "x = 20\r\n\nno such lua\nx + 1\nworld.quit()" })
    assert.equal("21\n", result.out)
    assert.matches("^stdin:3: error: ", result.err)
  end)

  it("ends in good order on SIGTERM #linux", function()
    local game = harness.start { harness.folder(GAME), "--headless", "--eval", "print('bye')" }
    game:ask("1")
    local result = game:stop()
    assert.equal(0, result.status)
    assert.matches("bye\n$", result.out)
  end)

  it("profiles each component type and stage", function()
    local out = run({ "--ticks", 5, "--profile" }).out
    assert.matches("\nLogger +component +%d", out)
    assert.matches("\nphysics +stage +%d", out)
    assert.matches("%(5 ticks%)", out)
  end)

  it("gives the sample the same hash in every process, with or without a window", function()
    local display <close> = harness.display()
    local input = harness.temporary()
    harness.write(input, "5 +jump\n8 -jump\n70 +jump\n75 -jump\n80 +right\n150 +jump\n")
    local function hash(ticks, ...)
      local arguments = { "--ticks", ticks, "--input", input, "--hash", ... }
      local result = harness.troupe(arguments, { env = display.env })
      assert.same({ 0, "" }, { result.status, result.err })
      return result.out
    end
    local expected = hash(240, "--headless")
    assert.equal(expected, hash(240, "--headless"))
    assert.equal(expected, hash(240))
    assert.not_equal(expected, hash(241, "--headless"))
  end)
end)

describe("--input", function()
  local EXPECTED = "pressed\t3\nreleased\t5\npressed\t9\nreleased\t10\n"

  it("presses and releases at the ticks given", function()
    assert.equal(EXPECTED, with_input("3 +jump\n5 -jump\n9 +jump\n9 -jump\n").out)
  end)

  it("reads a file as people save it", function()
    local text = "\xEF\xBB\xBF# taps\r\n9 +JUMP -jump\r\n\r\n  3\t+jump # here\r\n5 -Jump"
    assert.equal(EXPECTED, with_input(text).out)
    assert.equal(EXPECTED, with_input((text:gsub("\r\n", "\r"))).out)
    assert.matches(":3: error", with_input("1 +jump\r\n\r2 jump").err)
  end)

  it("reports every bad line, and does not run", function()
    local result = with_input("1 +jump\n2 +jmup\nthree +jump\n4 jump\n")
    assert.same({ 1, "" }, { result.status, result.out })
    assert.matches(":2: error: unknown action 'jmup' (did you mean 'jump'?)", result.err, 1, true)
    assert.matches(":3: error: expected a tick.*:4: error: expected a tick", result.err)
  end)
end)

describe("at a terminal", function()
  it("has completion and history", function()
    local socket = harness.temporary()
    local function tmux(...) return harness.exec({ "tmux", "-S", socket, ... }).out end
    local function wait_for(pattern)
      harness.wait_until(function() return tmux("capture-pane", "-p"):find(pattern) end,
        function() return pattern .. " in\n" .. tmux("capture-pane", "-p") end)
    end
    finally(function() tmux("kill-server") end)
    tmux("new-session", "-d", harness.binary, harness.folder(GAME), "--headless")
    wait_for("^>")
    tmux("send-keys", "world.grav", "Tab", " + 1", "Enter")
    wait_for("> world.gravity %+ 1\n901")
    tmux("send-keys", "Up", "0", "Enter")
    wait_for("> world.gravity %+ 10\n910")
  end)
end)

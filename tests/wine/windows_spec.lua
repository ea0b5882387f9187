-- What is particular to Windows. ./run starts this.
local harness = require "harness"
local lfs = require "lfs"
local screen = require "screen"

local FILES = {
  ["game.xml"] = '<Game id="lamp" width="64" height="36" script_seconds="0.3">'
    .. '<Global type="Lamp"/></Game>',
  ["actors/lamp.xml"] = '<Actor type="Lamp" tags="lamp"><Glow watts="40"/></Actor>',
  ["scripts/parts/glow.lua"] = [[
    local Glow = component "Glow" { props = { watts = 0 } }
    function Glow:update() while self.spins do end end
    function Glow:draw_ui() draw.color("#ff0000") draw.rect(0, 0, 64, 36) end]],
  ["levels/room.xml"] = '<Level><Spawn type="Lamp"/></Level>',
}
local GLOW = "world.first('lamp'):get('Glow')"

local function on_drive(path) return "Z:" .. path:gsub("/", "\\") end

local function output_of(arguments, options)
  local result = harness.troupe(arguments, options)
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

local function evaluate(game, lua, options)
  return output_of({ game, "--headless", "--ticks", 1, "--eval", lua }, options)
end

local function game_at(folder)
  for path, bytes in pairs(FILES) do harness.write(folder .. "/" .. path, bytes) end
  return folder
end

describe("a path", function()
  it("may have a drive, backslashes and any script", function()
    local parent = harness.folder()
    local game = on_drive(game_at(parent .. "/Игра 世界 🎲"))
    local save = on_drive(parent .. "/été.save")
    output_of { game .. "\\", "--headless", "--ticks", 5, "--save", save,
      "--level", "levels\\room.xml" }
    assert.is_true(harness.exists(parent .. "/été.save"))
    assert.equal("7\t2\tЖ\n", output_of { game, "--headless", "--ticks", 2, "--load", save,
      "--eval", "world.tick(), world.count(), 'Ж'" })
  end)

  it("may be relative, with backslashes", function()
    local parent = harness.folder()
    output_of({ "new", "game", ".\\deep\\Морской бой 2" }, { cwd = parent })
    assert.matches('title="Морской бой 2"', harness.read(parent .. "/deep/Морской бой 2/game.xml"))
    output_of({ "test", "..\\deep\\Морской бой 2" }, { cwd = parent .. "/deep" })
  end)

  it("may be longer than 260 letters", function()
    local folder = game_at(harness.folder() .. ("/" .. ("long"):rep(25)):rep(4))
    assert.equal("40\n", evaluate(on_drive(folder), "math.floor(" .. GLOW .. ".watts)"))
  end)

  it("may name a level outside the game", function()
    local outside = harness.folder { ["far.xml"] = '<Level><Spawn type="Lamp"/></Level>' }
    assert.equal("2\n", output_of { harness.folder(FILES), "--headless", "--ticks", 1,
      "--level", on_drive(outside .. "/far.xml"), "--eval", "world.count()" })
  end)
end)

describe("a save", function()
  it("is kept under AppData, and replaces the last", function()
    local profile = ("%s/drive_c/users/%s"):format(os.getenv("WINEPREFIX"),
      harness.exec { "id", "-un" }.out:match("%S+"))
    local folder = profile .. "/AppData/Roaming/troupe/lamp"
    harness.exec { "rm", "-rf", folder }
    local game, options = harness.folder(FILES), { env = { XDG_DATA_HOME = "" } }
    evaluate(game, "world.save('one', 'first')", options)
    evaluate(game, "world.save('one', 'second')", options)
    assert.equal("second\n", evaluate(game, "print(world.saves()[1].label)", options))
    assert.is_true(harness.exists(folder .. "/one.save"))
    for name in lfs.dir(folder) do assert.is_nil(name:find("tmp")) end
  end)

  it("may have the name of a device", function()
    local game, options = harness.folder(FILES), { env = { XDG_DATA_HOME = harness.folder() } }
    evaluate(game, "world.save('nul'), world.save('con')", options)
    assert.equal("2\n", evaluate(game, "#world.saves()", options))
  end)
end)

describe("a running game", function()
  it("pauses an endless loop, and takes in the fix", function()
    local folder = harness.folder(FILES)
    local game <close> = harness.start { on_drive(folder), "--headless" }
    game:send(GLOW .. ".spins = true")
    game:wait_for("scripts/parts/glow.lua:2: error: time-out")
    harness.edit(folder .. "/scripts/parts/glow.lua", "while self.spins do end", "self.watts = 7")
    game:wait_until(GLOW .. ".watts == 7", true)
  end)

  it("waits until a Windows program has closed the file that it writes", function()
    local folder = harness.folder(FILES)
    local game <close> = harness.start { folder, "--headless" }
    game:ask("1")
    harness.write(folder .. "/write.bat", "@echo print[[half\r\n@pause >nul\r\n@echo whole]]\r\n")
    local writer <close> = harness.spawn({ "wine", "cmd", "/c", "write.bat >scripts\\late.lua" },
      { cwd = folder })
    local late = folder .. "/scripts/late.lua"
    harness.wait_until(function()
      return harness.exists(late) and harness.read(late):find("half")
    end)
    local until_tick = game:ask("world.tick() + 60")
    game:wait_until("world.tick() > " .. until_tick, true)
    writer:send("")
    game:wait_for("whole")
    assert.equal("", game:err())
  end)

  it("ends in good order on Ctrl-C", function()
    local socket, save = harness.temporary(), harness.temporary()
    local function tmux(...) return harness.exec({ "tmux", "-S", socket, ... }).out end
    finally(function() tmux("kill-server") end)
    tmux("new-session", "-d", harness.binary, harness.folder(FILES), "--headless", "--save", save)
    harness.wait_until(function() return tmux("capture-pane", "-p"):find("^>") end)
    tmux("send-keys", "C-c")
    harness.wait_until(function() return harness.exists(save) end)
  end)

  it("shows an edit, the inspector and the console in its window", function()
    local folder = harness.folder(FILES)
    local window <close> = screen.play({ on_drive(folder) }, { TROUPE_RENDERER = "software" })
    local function wait_to_see(color)
      window:wait_to_see(color, function(picture) return picture:find(color) end)
    end
    wait_to_see("ff0000")
    harness.edit(folder .. "/scripts/parts/glow.lua", "#ff0000", "#00ff00")
    wait_to_see("00ff00")
    window:key("F1")
    wait_to_see("1b1e27")
    window:key("grave")
    wait_to_see("62b0ff")
    window:type("print(6 * 7 .. ' typed')")
    window:key("Return")
    window.game:wait_for("42 typed")
  end)
end)

describe("a packed game", function()
  it("plays, and says so in a message box if it has lost its files", function()
    local folder = harness.temporary()
    output_of { "pack", harness.folder(FILES), "--output", on_drive(folder) }
    local program = folder .. "/lamp.exe"
    assert.equal("1\n", harness.exec { "wine", program, "--headless", "--ticks", 1,
      "--eval", "world.count()" }.out)

    local alone = harness.folder { ["bin/lamp.exe"] = harness.read(program) } .. "/bin"
    local display <close> = harness.display()
    local _ <close> = harness.spawn({ "wine", "cmd", "/c", "start", "/wait", "lamp.exe" },
      { cwd = alone, env = display.env })
    local found = harness.exec({ "xdotool", "search", "--sync", "--name", "cannot start" },
      { env = display.env, timeout = 60 })
    assert.equal(0, found.status)
  end)
end)

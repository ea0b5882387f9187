-- The standard screens, in a game that has written nothing for them.
local harness = require "harness"
local screen = require "screen"

local MOD = [[<Mod id="storms" title="Storms"><Action name="call_rain" keys="R"/>
  <Setting name="hail" default="false" title="Hail"/>
  <Setting name="fury" type="integer" default="2" min="1" max="3" title="Fury"/>
  <Setting name="wind" type="number" default="0.1" min="0" max="1" step="0.1" title="Wind"/>
  <Setting name="sky" choices="calm rough" title="Sky"/>
  <Setting name="ship" type="string" default="Ann" title="Ship"/></Mod>]]

local HELPERS = [[
local function menu() return world.with("Pages")[1]:get("Menu") end
local function keys(t, text)
  for control in text:gmatch("%S+") do
    t:key(control:find(":") and control or "key:" .. control)
    t:step(2)
  end
end
local function move_to(t, text)
  for _ = 1, 30 do
    local item = menu():list()[menu().selected]
    if item.text == text then return item end
    keys(t, "Down")
  end
  error("the menu has no " .. text)
end
local function open(t, ...)
  t:start()
  t:press("pause")
  t:step(2)
  for _, text in ipairs { ... } do
    move_to(t, text)
    keys(t, "Return")
    t:draw()
  end
end
]]

local TESTS = HELPERS .. [[
test("each type of setting", function(t)
  open(t, "Mods", "Storms")
  for title, case in pairs {
    Hail = { "Return", "On" },
    Fury = { "Right Right", "3" },
    Wind = { "button:dpright button:a", "0.3" },
    Sky = { "Left", "Rough" },
  } do
    move_to(t, title)
    keys(t, case[1])
    t:equal(move_to(t, title).value, case[2])
  end
  move_to(t, "Ship")
  keys(t, "Return")
  t:type("\bd X")
  keys(t, "Return")
  t:equal(move_to(t, "Ship").value, "And X")
  t:equal({ mods.setting("wind", "storms"), mods.setting("ship", "storms") }, { 0.3, "And X" })
  move_to(t, "Ship")
  keys(t, "button:a button:dpright button:a button:dpup button:dpup")
  require("std.ui.testing").click(t, "done")
  t:step(2)
  t:equal(mods.setting("ship", "storms"), "And Xb")
  keys(t, "Return")
  t:type("q")
  keys(t, "Escape")
  t:equal({ mods.setting("ship", "storms"), menu().title }, { "And Xb", "Storms" })
  move_to(t, "Reset settings")
  keys(t, "Return")
  t:equal(move_to(t, "Fury").value, "2")
end)

test("a mod's action", function(t)
  open(t, "Mods", "Storms", "Call rain")
  keys(t, "Down")
  t:equal(input.bindings("call_rain"), { "key:Down" })
  t:equal(menu():list()[menu().selected].text, "Call rain")
  input.reset()
end)

test("a mod's problems", function(t)
  open(t, "Mods", "Lonely", "Problems")
  local lines = {}
  for index, item in ipairs(menu():list()) do lines[index] = item.text end
  assert(table.concat(lines, " "):find("conflicts with", 1, true), table.concat(lines, " "))
end)

test("the mouse", function(t)
  open(t, "Options")
  audio.set_volume("music", 0.5)
  local view = menu():view():arrange()
  local panel, scale = view.roots[1], view.scale
  local list, width, height = panel.children[1], window.size()
  assert((panel.x + panel.width) * scale <= width and (panel.y + panel.height) * scale <= height)
  t:mouse((list.x + list.inner_width - 6) * scale, (list.y + 2) * scale)
  keys(t, "MouseLeft WheelDown")
  t:near(audio.volume("music"), 0.6)
  t:equal(menu().selected, 2)
  keys(t, "MouseRight MouseRight")
  t:equal(world.paused, false)
end)

test("slots", function(t)
  local slots, boxes = require("std.lib.corners").new(4, 1), {}
  for index = 1, 8 do
    local x, y = slots:take(index % 2 == 0 and "top_left" or "bottom_left", 20, 30)
    for _, box in ipairs(boxes) do
      assert(math.abs(box.x - x) >= 20 or math.abs(box.y - y) >= 30, index)
    end
    boxes[index] = { x = x, y = y }
  end
end)
]]

local function game(attributes, files)
  files["game.xml"] = ('<Game id="plain" %s><Global type="PauseScreen"/></Game>'):format(attributes)
  return harness.folder(files)
end

describe("the standard screens", function()
  for _, size in ipairs { 'width="160" height="144"', 'width="1280" height="720"' } do
    it("are worked by keys, a pad and the mouse at " .. size, function()
      local folder = game(size, {
        ["mods/storms/mod.xml"] = MOD,
        ["mods/tame/mod.xml"] = '<Mod id="tame" title="Lonely"><Conflicts id="storms"/></Mod>',
        ["tests/screens_test.lua"] = TESTS,
      })
      local result = harness.troupe { "test", folder }
      assert.matches("5 passed, 0 failed", result.out .. result.err, 1, true)
    end)
  end

  it("remap the keys of each player", function()
    local folder = harness.folder {
      ["game.xml"] = [[<Game id="duo" players="2"><Global type="PauseScreen"/>
        <Action name="jump" player="2" keys="K"/></Game>]],
      ["tests/screens_test.lua"] = HELPERS .. [[test("it", function(t)
        open(t, "Options", "Keyboard")
        move_to(t, "Player")
        keys(t, "Right")
        t:equal(move_to(t, "Jump").value, "K")
        keys(t, "Return L")
        t:equal(input.bindings("jump", "key", 2), { "key:L" })
        t:equal(input.bindings("jump", "key"), { "key:Space", "key:Z" })
      end)]],
    }
    local result = harness.troupe { "test", folder }
    assert.matches("1 passed, 0 failed", result.out .. result.err, 1, true)
  end)

  it("have no second player without `players`, which check says", function()
    local folder = harness.folder {
      ["game.xml"] = '<Game>\n<Action name="jump" player="2" keys="K"/></Game>',
    }
    assert.equal('game.xml:2: warning: player 2 can never play: give <Game> players="2"\n',
      harness.troupe({ "check", folder }).err)
  end)

  it("have a Hud that is magnified to suit the screen, unless it has a scale", function()
    local function hearts(size, scale)
      local folder, file = game(size, {
        ["levels/a.xml"] = ([[<Level><Actor type="Hero" tags="player">
          <Health/><Hud health_color="#00ff00" %s/></Actor></Level>]]):format(scale or ""),
      }), harness.temporary(".png")
      harness.troupe {
        folder, "--headless", "--level", "levels/a.xml", "--ticks", 2, "--screenshot", file,
      }
      local picture, pixels = screen.picture(file), 0
      for index = 0, 100 * 40 - 1 do
        if picture:at(index % 100, index // 100) == "00ff00" then pixels = pixels + 1 end
      end
      return pixels
    end
    local small, large = hearts 'width="320" height="180"', 'width="640" height="360"'
    assert.is_true(small > 0)
    assert.same({ 4 * small, small }, { hearts(large), hearts(large, 'scale="1"') })
  end)

  it("notice a zip that comes, changes and goes, where nothing is watched", function()
    local folder = game('developer_tools="false"', {
      ["scripts/main.lua"] = [[
        local shown
        extend "Pages" { update = function(self)
          if world.tick() == 1 then
            self.actor:send("activate")
            self:begin()
            self:open("mods")
          end
          local item = self.actor:get("Menu"):list()[1] or {}
          local text = ("%s: %s"):format(item.text, item.value)
          if text ~= shown then print(world.tick() > 9 and "later " .. text or text) end
          shown = text
        end }]],
    })
    local function zip(title)
      local source = harness.folder { ["mod.xml"] = ('<Mod id="m" title="%s"/>'):format(title) }
      assert.equal(0, harness.troupe({ "pack", "--mod", "." }, { cwd = source }).status)
      return harness.read(source .. "/m-0.zip")
    end
    local first, second = zip "First", zip "Second"
    local process <close> = harness.start { folder, "--headless" }
    process:wait_for("No mods yet")
    harness.write(folder .. "/mods/m.zip", first:sub(1, 20))
    process:wait_for("m.zip: Unusable")
    harness.write(folder .. "/mods/m.zip", first)
    process:wait_for("First: On")
    harness.write(folder .. "/mods/m.zip", second)
    process:wait_for("Second: On")
    os.remove(folder .. "/mods/m.zip")
    process:wait_for("later No mods yet")
  end)
end)

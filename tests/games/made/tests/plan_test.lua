local level_plan = require "std.lib.level_plan"
local transition = require "std.lib.transition"
local xml = require "std.lib.xml"

local function cellar(sign)
  local plan = level_plan.new { gravity = 0 }
  local ground = plan:tiles(8, 6, "#", { size = 16, name = "ground" })
  plan:key("<", { spawn = "Sign", tags = "drawn" })
  ground:fill(1, 1, 20, 2, ".")
  ground:set(2, 1, "<")
  ground:spawn("Sign", 3, 2, { name = "sign", Notice = { text = sign, words = { "a b", sign } } })
  return plan:xml()
end

local function save_and_load(t, meanwhile)
  world.save("slot")
  t:step()
  meanwhile()
  t:step()
  world.load("slot")
  t:step()
end

test("a plan becomes a level with its tiles and actors", function(t)
  world.load_level(cellar("Keep out"))
  t:step()
  t:equal({ world.bounds() }, { 0, 0, 128, 96 })
  t:equal({ physics.tile_at(8, 24), physics.tile_at(120, 24) }, { "solid", "empty" })
  t:equal({ world.find("sign"):position() }, { 56, 40 })
  t:equal({ world.first("drawn"):position() }, { 40, 24 })
  t:equal(world.level(), nil)
end)

test("any text in a plan stays text", function(t)
  for _, text in ipairs { '"/><Spawn type="Sign"/>', "&amp; ]]> <!-- '", "a\tb\r\nc", "żółw 🐢" } do
    t:level(cellar(text))
    local notice = world.find("sign"):get("Notice")
    t:equal({ notice.text, notice.words, world.count() }, { text, { "a b", text }, 2 })
  end
  t:level(cellar("a\0\27\xff\xed\xa0\x80\u{ffff}z"))
  t:equal(world.find("sign"):get("Notice").text, "a" .. ("\u{fffd}"):rep(7) .. "z")
  t:raises("cannot be a name", function() xml.element("Spawn", { ['a="1" b'] = 2 }) end)
end)

test("a save brings a made level back from another, with what happened in it", function(t)
  world.load_level(cellar("first"))
  t:step()
  local key = world.find("sign"):key()
  world.first("drawn"):destroy()
  physics.set_tile(8, 8, "empty")
  save_and_load(t, function() world.load_level(cellar("second")) end)
  t:equal({ world.find("sign"):get("Notice").text, world.find("sign"):key() }, { "first", key })
  t:equal({ world.count("drawn"), physics.tile_at(8, 8) }, { 0, "empty" })
  t:level(cellar("second"))
  assert(world.find("sign"):key() ~= key, "two levels share a key")
end)

test("broken text names the call and its own line, and leaves the level as it is", function(t)
  t:level(cellar("stay"))
  t:expect_error("level text:2")
  world.load_level("<Level>\n<Tiles></Level>")
  t:step()
  assert(world.find("sign"))
end)

for _, style in ipairs { "iris", "fade", "wipe" } do
  test("the game stands still until the screen is covered: " .. style, function(t)
    t:level(cellar("old"))
    local runner = world.spawn("Runner", 24, 24)
    world.time_scale = 0.5
    transition.load_level(cellar("new"), { carry = { runner }, transition = style })
    t:step(10)
    t:draw()
    save_and_load(t, function() t:step(60) end)
    t:equal({ world.find("sign"):get("Notice").text, (runner:position()) }, { "old", 24 })
    t:step_until(function() return world.find("sign"):get("Notice").text == "new" end)
    t:equal({ world.with("Transition")[1]:get("Transition").shut, world.time_scale }, { 1, 0.5 })
    t:step_until(function() return #world.with("Transition") == 0 end)
    assert(runner:position() > 24)
  end)
end

test("a Teleport moves the player behind its transition, and one that leads back waits", function(t)
  t:level [[<Level gravity="0">
    <Actor name="here" x="0"><Trigger width="20" height="20"/>
      <Teleport to="there" transition="fade"/></Actor>
    <Actor name="there" x="300"><Trigger width="20" height="20"/>
      <Teleport to="here" transition="fade"/></Actor>
  </Level>]]
  for _, scale in ipairs { 1, 4 } do
    world.time_scale = scale
    t:step(10)
    local player = world.spawn("Runner", 0, 0, { Mover = { vx = 0 } })
    player:add_tag("player")
    t:step(10)
    t:equal((player:position()), 0)
    t:step(120)
    t:equal({ (player:position()), #t:events("teleported", player) }, { 300, 1 })
    player:destroy()
  end
end)

test("an Exit changes level behind its transition", function(t)
  t:level [[<Level gravity="0"><Actor><Trigger width="20" height="20"/>
    <Exit level="levels/painted.xml" carry="true" transition="iris"/></Actor></Level>]]
  t:step(10)
  local player = world.spawn("Runner", 0, 0)
  player:add_tag("player")
  t:step(10)
  t:equal({ #t:events("exited"), world.level() }, { 1 })
  t:step(30)
  t:equal({ world.level(), player:alive() }, { "levels/painted.xml", true })
end)

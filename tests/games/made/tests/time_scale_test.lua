local function after_a_second_of_play(t, scale)
  t:level [[<Level gravity="100"><Spawn type="Runner" name="runner"/>
    <Actor name="ball"><Physics radius="4"/></Actor>
    <Actor name="clock"><Clock/></Actor>
    <Actor name="ui_clock" tags="ui"><Clock/></Actor></Level>]]
  world.time_scale = scale
  local began = world.time()
  t:step(60 // scale)
  return world.time() - began
end

for _, scale in ipairs { 0.125, 0.5, 1, 1.5, 4 } do
  test("a second of play is the same at the scale " .. scale, function(t)
    t:near(after_a_second_of_play(t, scale), 1, 1e-9)
    local x, y = world.find("runner"):position()
    t:near(x, 60, 1e-6)
    t:near(y, 50, 4)
    t:near(select(2, world.find("ball"):position()), 50, 4)
    local clock, ui_clock = world.find("clock"):get("Clock"), world.find("ui_clock"):get("Clock")
    t:near(clock.seconds, 1, 1e-9)
    t:near(clock.tweened, 0.5, 1e-9)
    t:equal(clock.beats, 10)
    t:near(ui_clock.seconds, 1 / scale, 1e-9)
  end)
end

test("at zero only the ui goes on", function(t)
  after_a_second_of_play(t, 1)
  world.time_scale = 0
  local x, time = world.find("runner"):position(), world.time()
  t:step(60)
  t:equal({ (world.find("runner"):position()), world.time() }, { x, time })
  t:near(world.find("ui_clock"):get("Clock").seconds, 2, 1e-9)
end)

test("a pile stays standing while the scale changes", function(t)
  t:level('<Level gravity="900"><Tiles size="200">.\n#</Tiles></Level>')
  local top
  for i = 1, 6 do top = world.spawn("Crate", 100, 210 - 20 * i) end
  for _, scale in ipairs { 1, 0.01, 4, 0.1, 1, 4, 0.001, 1 } do
    world.time_scale = scale
    t:step(40)
    t:near(top:position(), 100, 1)
    t:near(select(2, top:position()), 90, 3)
  end
end)

test("a save holds the scale and the part of a tick that has passed", function(t)
  world.time_scale = 3.3
  world.save("slot")
  t:step()
  local time = world.time()
  world.time_scale = 1
  world.load("slot")
  t:step()
  t:equal({ world.time_scale, world.time() }, { 3.3, time })
  t:raises("world.time_scale", function() world.time_scale = -1 end)
  t:raises("world.time_scale", function() world.time_scale = 0 / 0 end)
end)

for _, scale in ipairs { 0.3, 1.3, 4 } do
  test("a lift keeps to its path and its rider at the scale " .. scale, function(t)
    t:level [[<Level gravity="900">
      <Actor name="lift" x="0" y="100"><Mover width="40" height="8" solid="true"/>
        <Kinematic path="0,-33 50,-33 50,20" speed="70" pause="0.2" mode="once"/></Actor>
      <Actor name="rider" x="0" y="92"><Mover width="8" height="8"/></Actor></Level>]]
    world.time_scale = scale
    t:step(math.ceil(200 / scale))
    local lift, rider = world.find("lift"), world.find("rider")
    t:equal(#t:events("arrived", lift), 3)
    t:near(lift:position(), 50, 1e-6)
    t:near(select(2, lift:position()), 120, 1e-6)
    t:equal(rider:get("Mover").ground, lift)
  end)

  test("a jump is as high at the scale " .. scale, function(t)
    t:level '<Level gravity="900"><Spawn type="Runner" name="runner" x="0" y="0"/></Level>'
    world.time_scale = scale
    local runner, highest = world.find("runner"), 0
    require("std.lib.body").throw(runner:get("Mover"), 64)
    for _ = 1, 100 do
      t:step()
      highest = math.min(highest, (select(2, runner:position())))
    end
    t:near(highest, -64, 0.6)
  end)
end

local stage = require "tests.std.stage"

local SLAB = '<Mover width="64" height="8" oneWay="true"/>'

local function lift_and_rider(t, properties)
  local cast = stage.enter(t, {
    stage.actor("lift", 300, 200,
      SLAB .. ('<Kinematic path="60,0" %s/>'):format(properties)),
    stage.player(100, "<Controller/><Health/><Lives/>"),
  })
  cast.player:set_position(300, 180)
  return cast.lift, cast.player
end

test("a lift keeps its pause, whatever its rider or a switch does", function(t)
  for _, ride in ipairs { "start", "hold" } do
    local lift = lift_and_rider(t, ('ride="%s" pause="2"'):format(ride))
    stage.await(t, "arrived")
    t:press("jump")
    lift:send("deactivate")
    lift:send("activate")
    t:equal(t:step_until(function() return stage.x(lift) < 359.9 end), 119)
  end
end)

test("a one-trip lift is back after a respawn, and makes its trip again", function(t)
  for _, ride in ipairs { "start", "hold" } do
    local lift, player = lift_and_rider(t, ('ride="%s" mode="once"'):format(ride))
    stage.await(t, "arrived")
    player:send("kill")
    stage.await(t, "respawned")
    t:step(30)
    t:equal(stage.x(lift), 300)
    player:set_position(300, 180)
    stage.await(t, "arrived")
    t:near(stage.x(lift), 360)
  end
end)

test("a one-trip lift sets off again with a rider who respawns on it", function(t)
  local _, player = lift_and_rider(t, 'ride="start" mode="once"')
  stage.await(t, "arrived")
  player:send("checkpoint", { x = 300, y = 182 })
  player:send("kill")
  stage.await(t, "arrived")
end)

test("a one-trip lift stays if it is told to, or if no rider set it off", function(t)
  for _, properties in ipairs { 'ride="start" returns="false"', "" } do
    local lift, player = lift_and_rider(t, 'mode="once" ' .. properties)
    stage.await(t, "arrived")
    player:send("kill")
    stage.await(t, "respawned")
    t:step(5)
    t:near(stage.x(lift), 360)
  end
end)

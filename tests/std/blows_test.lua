-- Shots and stomps land on whom they should, at any speed and from any distance.
local stage = require "tests.std.stage"

test("no shot starts beyond a Door or a wall, however long the gun", function(t)
  for _, solid in ipairs { false, true } do
    for _, wall in ipairs { 2, 8, "tile" } do
      for _, length in ipairs { 0, 5, 16, 50 } do
        local cast = stage.enter(t, {
          tiles = wall == "tile" and { ["10,9"] = "#" } or nil,
          stage.player(310, ('<Health/><Ranged offsetX="%d"/>'):format(length)),
          stage.walker("foe", 450, "<Health/>"),
          wall ~= "tile" and stage.actor("door", 320 + wall / 2, 288,
            ('<Mover width="%d" height="64"/><Door/>'):format(wall)) or "",
        })
        cast.player:get("Mover").solid = solid
        cast.player:send("use_ranged")
        stage.await(t, "impact")
        t:equal({ solid, wall, length, stage.health(cast.foe) }, { solid, wall, length, 3 })
      end
    end
  end
end)

test("a long gun hits a foe who is nearer than its muzzle", function(t)
  local cast = stage.enter(t, {
    stage.player(300, '<Health/><Ranged offsetX="60"/>'),
    stage.walker("foe", 330, "<Health/>"),
  })
  cast.player:send("use_ranged")
  stage.await(t, "hurt", cast.foe, 20)
end)

test("a fast shot hits the nearer foe, even if it reaches the wall in the same tick", function(t)
  for _, speed in ipairs { 300, 12000, 1e5 } do
    local cast = stage.enter(t, {
      stage.walker("far", 250, "<Health/>"),
      stage.walker("near", 200, "<Health/>"),
    })
    world.spawn("Shot", 100, 306, { Projectile = { speed = speed } })
    t:step(60)
    t:equal({ stage.health(cast.near), stage.health(cast.far) }, { 2, 3 })
  end
end)

test("a shot ends where it meets a slope, and does not slide up it", function(t)
  stage.enter(t, { tiles = { ["10,9"] = "/" } })
  world.spawn("Shot", 300, 306, { Projectile = { speed = 3000 } })
  local shot = world.with("Projectile")[1]
  local Spy = component "Spy" {}
  function Spy:on_impact() world.data.y = stage.y(self.actor) end
  shot:add("Spy")
  t:step(5)
  t:equal(world.data.y, 306)
end)

local RISES = { jumps = "", flies = '<Kinematic path="0,-100" speed="400" mode="once"/>' }

for name, rise in pairs(RISES) do
  test("stomping an enemy that " .. name .. " up does not hurt the player", function(t)
    for height = 50, 90, 8 do
      local cast = stage.enter(t, {
        stage.player(300, "<Controller/><Health/>"),
        stage.walker("bug", 300, '<Trigger/><Hazard/><Stompable/><Health max="9"/>' .. rise),
      })
      cast.player:set_position(300, 306 - height)
      cast.bug:get("Mover").vy = -400
      stage.await(t, "stomped", cast.bug)
      t:step(60)
      t:equal(stage.health(cast.player), 3)
    end
  end)
end

test("a one-frame hit area lands once at any speed, first and last frames too", function(t)
  for _, frame in ipairs { 1, 3, 6 } do
    for _, speed in ipairs { 1, 2.5, 3, 4, 7, 100 } do
      local cast = stage.enter(t, {
        stage.walker("foe", 320, "<Health/>"),
        stage.walker("fencer", 300, ([[<Render/><Hitbox area="sword"/>
          <Trigger><Area name="sword" x="20" width="20" height="12"/></Trigger>
          <Animation speed="%s"><Clip name="idle" frames="1"/>
            <Clip name="slash" frames="1 1 1 1 1 1" fps="24" loop="false" on="attack">
              <Frame index="%d" area="sword"/></Clip></Animation>]]):format(speed, frame)),
      })
      t:step(2)
      cast.fencer:send("attack")
      t:step(0)
      t:step(30)
      t:equal({ frame, speed, stage.health(cast.foe) }, { frame, speed, 2 })
      t:equal(cast.fencer:get("Trigger"):area_enabled("sword"), false)
      t:equal(stage.count(t, "clip_ended", cast.fencer), 1)
    end
  end
end)

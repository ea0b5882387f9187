local function arena(t)
  t:level [[
    <Level>
      <Tiles size="32">
        #........#
        ##########
      </Tiles>
      <Spawn type="Boar" name="boar" x="80" y="24"/>
    </Level>]]
  return world.find("boar"):get("Boar")
end

test("the boar grazes, snorts, charges and stops at the wall", function(t)
  local boar = arena(t)
  t:step(10)
  t:equal(boar.state, "graze")
  local hero = world.spawn("Hero", 200, 24)
  t:step()
  t:equal(boar.state, "charge")
  t:equal(#t:events("snort", boar.actor), 1)
  t:equal(t:step_until(function() return boar.mover.vx == 180 end), 24)
  hero:destroy()
  t:step_until(function() return boar.state == "graze" end, 100)
  t:near(boar.actor:position(), 280, 0.1)
end)

test("a hurt boar is stunned in the middle of its wait, and drops a coin as it dies", function(t)
  local boar = arena(t)
  local hero = world.spawn("Hero", 200, 24)
  t:step(5)
  hero:destroy()
  boar.actor:send("damage", { amount = 1 })
  t:step(0)
  t:equal(boar.state, "stunned")
  t:equal(t:step_until(function() return boar.state == "graze" end), 60)
  t:equal(boar.mover.vx, 0)
  boar.actor:send("damage", { amount = 1 })
  t:step()
  t:equal(boar.actor:alive(), false)
  t:equal(world.first("treasure"):position(), 80)
end)

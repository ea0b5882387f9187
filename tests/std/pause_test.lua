local stage = require "tests.std.stage"

local function two_menus(t)
  local menu = '<Menu pauses="true" active="false"><Item text="Rope"/></Menu>'
  local cast = stage.enter(t, { stage.actor("bag", 0, 0, menu), stage.actor("map", 0, 0, menu) })
  return cast.bag, cast.map
end

local function open(t, ...)
  for _, actor in ipairs { ... } do actor:send("activate") end
  t:step()
  return ...
end

local function close(t, actor)
  actor:send("deactivate")
  t:step()
end

test("the world stays paused until the last pausing menu is closed, in either order", function(t)
  for first = 1, 2 do
    local menus = { open(t, two_menus(t)) }
    close(t, menus[first])
    t:equal(world.paused, true)
    close(t, menus[3 - first])
    t:equal(world.paused, false)
  end
end)

test("a pausing menu that is destroyed lets go of its own pause alone", function(t)
  local bag, map = open(t, two_menus(t))
  bag:destroy()
  t:step()
  t:equal(world.paused, true)
  map:destroy()
  t:step()
  t:equal(world.paused, false)
end)

test("a save holds which menus pause", function(t)
  local bag, map = open(t, two_menus(t))
  world.save("both")
  t:step()
  close(t, bag)
  close(t, map)
  world.load("both")
  t:step()
  close(t, map)
  t:equal(world.paused, true)
  close(t, bag)
  t:equal(world.paused, false)
end)

test("a script's pause outlasts a menu that opens and closes during it", function(t)
  local menu = two_menus(t)
  world.paused = true
  close(t, open(t, menu))
  t:equal(world.paused, true)
  open(t, menu)
  world.paused = false
  close(t, menu)
  t:equal(world.paused, false)
end)

local stage = require "tests.std.stage"

local function alone(t, components)
  return stage.enter(t, { stage.actor("it", 100, 100, components) }).it
end

local function alpha(actor)
  return actor:get("Render").alpha
end

test("Particles outlive their actor, and then go", function(t)
  local it = alone(t, '<Health/><Particles><Burst on="hurt died" life="0.5"/></Particles>')
  it:send("damage")
  it:send("kill")
  t:step(10)
  t:draw()
  t:equal({ it:alive(), #world.with("ParticleCloud") }, { false, 2 })
  t:step(30)
  t:equal(world.count(), 0)
end)

test("Particles without an event repeat while active", function(t)
  local it = alone(t, '<Particles interval="0.1"><Burst life="9"/></Particles>')
  t:step(30)
  it:send("deactivate")
  t:step(30)
  t:equal(#world.with("ParticleCloud"), 6)
end)

test("HitFlash flashes, blinks while invulnerable, and leaves the picture as it was", function(t)
  local it = alone(t, '<Render alpha="0.8"/><Health invulnerability="0.5"/><HitFlash/>')
  it:send("damage")
  t:step()
  assert(it:get("Render").flash > 0.9)
  assert(stage.extent(t, 40, alpha, it) < 0.3)
  t:equal({ alpha(it), it:get("Render").flash }, { 0.8, 0 })
end)

test("Tween goes to and fro, or once at an event", function(t)
  local it = alone(t, [[<Render/><Tween><Track from="0.2" to="0.6" mode="ping_pong"/>
    <Track on="landed" property="scale" from="2" to="1" seconds="0.2"/></Tween>]])
  t:step(100)
  local least, most = stage.extent(t, 70, alpha, it)
  t:near(least, 0.2)
  t:near(most, 0.6)
  it:send("landed")
  t:step()
  assert(it:get("Render").scale_y > 1.9)
  t:step(20)
  t:equal(it:get("Render").scale_x, 1)
end)

test("Parallax sets up its picture, and drifts", function(t)
  local render = alone(t, '<Render/><Parallax x="0.25" y="0" drift="30"/>'):get("Render")
  t:step(60)
  t:equal({ render.parallax_x, render.parallax_y, render.repeat_x }, { 0.25, 0, true })
  t:near(render.offset_x, 30, 0.6)
end)

local ITEMS = [[<Item text="One" event="one"/><Item text="Off" enabled="false"/>
  <Item text="Close" event="deactivate"/></Menu>]]

local function tap(t, action)
  t:press(action)
  t:step()
end

test("Menu skips disabled items, wraps round, and sends the chosen item's event", function(t)
  local menu = alone(t, "<Menu>" .. ITEMS):get("Menu")
  t:step()
  tap(t, "down")
  t:equal(menu.selected, 3)
  tap(t, "down")
  tap(t, "left")
  tap(t, "jump")
  t:draw()
  t:equal({ t:events("one")[1].index, t:events("menu_adjusted")[1].step }, { 1, -1 })
end)

test("Menu pauses the world, and the press that closes it does not reach the player", function(t)
  local cast = stage.enter(t, {
    stage.actor("menu", 0, 0, '<Menu active="false" toggle="pause" pauses="true">' .. ITEMS),
    stage.player(100, "<Controller/>"),
  })
  t:step(2)
  cast.menu:get("Menu"):select(3, 1)
  for _, close in ipairs { "pause", "jump" } do
    tap(t, "pause")
    assert(world.paused)
    tap(t, close)
    assert(not world.paused)
  end
  t:step(10)
  t:equal({ stage.count(t, "jumped"), stage.count(t, "menu_opened") }, { 0, 2 })
  tap(t, "pause")
  cast.menu:destroy()
  t:step()
  assert(not world.paused)
end)

test("Menu takes a script's items, scrolls while down is held, and follows the mouse", function(t)
  local menu = alone(t, '<Menu maxRows="3"/>'):get("Menu")
  t:step()
  tap(t, "jump")
  local items = {}
  for index = 1, 20 do
    items[index] = { text = "Item " .. index, value = "on" }
  end
  menu:set_items(items, 1)
  t:hold("down")
  t:step(35)
  t:release()
  t:equal({ menu.selected, menu.scroll }, { 5, 2 })
  t:draw()
  local width, height = window.size()
  t:mouse(width // 2, height // 2)
  t:step()
  t:equal(menu.selected, 4)
  t:key("key:MouseLeft")
  t:equal(t:events("menu_chosen")[1].item.text, "Item 4")
end)

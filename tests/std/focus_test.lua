local stage = require "tests.std.stage"

local function menu(name, attributes)
  return stage.actor(name, 0, 0, ('<Menu %s><Item text="A"/><Item text="B"/></Menu>')
    :format(attributes))
end

local function tap(t, action)
  t:press(action)
  t:step()
end

test("only the last menu to open reads the input, until it closes", function(t)
  local cast = stage.enter(t, { menu("shop", ""), menu("bag", 'active="false" toggle="pause"') })
  local shop, bag = cast.shop:get("Menu"), cast.bag:get("Menu")
  local function selected() return { shop.selected, bag.selected } end
  t:step()
  tap(t, "pause")
  tap(t, "down")
  t:equal(selected(), { 1, 2 })
  local backs = #t:events("menu_back", cast.shop)
  tap(t, "attack")
  t:equal(#t:events("menu_back", cast.shop), backs, "the press that closes one is for no other")
  tap(t, "down")
  t:equal(selected(), { 2, 2 })
end)

test("the press that closes one menu does not open another", function(t)
  local cast = stage.enter(t, {
    menu("pause", 'active="false" toggle="pause"'),
    menu("map", 'toggle="up"'),
  })
  t:step(2)
  tap(t, "pause")
  t:equal({ cast.pause:get("Menu").active, cast.map:get("Menu").active }, { false, false })
end)

test("a menu that is destroyed hands the input back", function(t)
  local cast = stage.enter(t, { menu("under", ""), menu("over", "") })
  t:step()
  cast.over:destroy()
  t:step()
  tap(t, "down")
  t:equal(cast.under:get("Menu").selected, 2)
end)

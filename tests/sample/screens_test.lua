local function open_menu()
  for _, actor in ipairs(world.with("Menu")) do
    if actor:get("Menu").active then return actor:get("Menu") end
  end
end

local function tap(t, action)
  t:press(action)
  t:step(2)
end

local function move_to(t, text)
  for _ = 1, 20 do
    local menu = open_menu()
    local item = menu:list()[menu.selected]
    if item.text == text then return item end
    tap(t, "menu_down")
  end
  error("the menu has no " .. text)
end

local function choose(t, ...)
  for _, text in ipairs { ... } do
    move_to(t, text)
    tap(t, "confirm")
  end
end

local function start(t, level)
  t:start(level)
  t:step(3)
end

local function player_x() return (world.first("player"):position()) end

local function run_right(t, ticks)
  t:hold("right")
  t:step(ticks)
  t:release()
  t:step(20)
end

test("pause stops the game until it is resumed", function(t)
  start(t, "levels/cove.xml")
  local x = player_x()
  tap(t, "pause")
  run_right(t, 20)
  t:equal(player_x(), x)
  choose(t, "Resume")
  run_right(t, 20)
  assert(player_x() > x + 20)
end)

test("losing focus pauses, and losing it again does not resume", function(t)
  start(t, "levels/cove.xml")
  for _ = 1, 2 do
    t:lose_focus()
    t:step(2)
    t:equal(world.paused, true)
  end
  choose(t, "Resume")
  t:equal(world.paused, false)
end)

test("Escape, which both pauses and cancels, leaves one page at a time", function(t)
  local function escape()
    t:hold("cancel")
    tap(t, "pause")
    t:release()
    t:step()
  end
  start(t, "levels/cove.xml")
  escape()
  choose(t, "Options")
  escape()
  t:equal(open_menu().title, "Paused")
  escape()
  t:equal(world.paused, false)
end)

test("the options change the volume and full screen", function(t)
  start(t)
  audio.set_volume("music", 0.5)
  choose(t, "Options")
  tap(t, "menu_left")
  t:near(audio.volume("music"), 0.4)
  choose(t, "Full screen")
  t:equal(window.fullscreen(), true)
end)

test("a key that is remapped is taken from the action that had it", function(t)
  start(t)
  choose(t, "Options", "Keyboard", "Jump")
  t:key("key:Escape") -- backs out
  t:step(3)
  t:equal(input.bindings("jump", "key"), { "key:Space", "key:Z" })
  choose(t, "Jump")
  t:key("key:F5")
  t:step(3)
  t:equal(input.bindings("jump"), { "key:F5", "button:a" })
  t:equal(input.bindings("quick_save", "key"), { "key:Space" })
  choose(t, "Reset all")
  t:equal(input.bindings("jump", "key"), { "key:Space", "key:Z" })
end)

test("the gamepad's page binds buttons, and a key backs out of it", function(t)
  start(t)
  choose(t, "Options", "Gamepad", "Cutlass")
  t:key("key:Q")
  t:step(3)
  t:equal(input.bindings("attack", "key"), { "key:X", "key:J" })
  choose(t, "Cutlass")
  t:key("button:y")
  t:step(3)
  t:equal(input.bindings("attack", "button"), { "button:y" })
end)

test("the mods page turns a mod on and off", function(t)
  start(t)
  local mod = mods.list()[1]
  choose(t, "Mods")
  tap(t, "menu_right")
  t:equal(mods.loaded(mod.id), true)
  t:equal(move_to(t, mod.title).value, "On")
  choose(t, mod.title)
  tap(t, "confirm")
  t:equal(mods.loaded(mod.id), false)
end)

test("quick load returns to the quick save", function(t)
  start(t, "levels/cove.xml")
  run_right(t, 30)
  local x, keeper = player_x(), world.with("SaveKeeper")[1]:get("SaveKeeper")
  t:equal(keeper.notice, nil, "an autosave passes without remark")
  tap(t, "quick_save")
  t:equal(keeper.notice, "Saved")
  run_right(t, 30)
  tap(t, "quick_load")
  t:equal(player_x(), x)
end)

test("New game asks before it replaces a save", function(t)
  start(t, "levels/ship.xml")
  tap(t, "pause")
  choose(t, "Quit to title", "New game")
  tap(t, "confirm")
  t:equal(world.level(), "levels/title.xml")
  t:equal(world.saves()[1].level, "levels/ship.xml")
  choose(t, "New game", "Yes, start again")
  t:equal(world.level(), "levels/cove.xml")
end)

test("Continue is offered once there is a save, and resumes from it", function(t)
  start(t)
  t:equal(open_menu():list()[1].text, "New game")
  choose(t, "New game")
  run_right(t, 30)
  local x = player_x()
  tap(t, "quick_save")
  tap(t, "pause")
  choose(t, "Quit to title", "Continue")
  t:equal(world.level(), "levels/cove.xml")
  t:equal(player_x(), x)
  t:equal(world.paused, false)
end)

test("after the last life, the same level can be tried again", function(t)
  start(t, "levels/ship.xml")
  t:hold("right") -- off the end of the pier
  t:step_until(function() return world.level() == "levels/game_over.xml" end, 3000)
  t:release()
  t:step(3)
  choose(t, "Try again")
  t:equal(world.level(), "levels/ship.xml")
  t:equal(world.data.lives, 3)
end)

test("the menus work whatever the player has remapped", function(t)
  start(t, "levels/cove.xml")
  input.rebind("pause", "key:Return")
  tap(t, "pause")
  move_to(t, "Options")
  t:hold("pause")
  tap(t, "confirm")
  t:equal(open_menu().title, "Options")
end)

local function curtain() return world.with("Curtain")[1]:get("Curtain").shut end

test("the wipe opens again after leaving, or loading, at any moment of a death", function(t)
  start(t, "levels/cove.xml")
  for ticks = 5, 95, 15 do
    tap(t, "quick_save")
    world.first("player"):send("kill")
    t:step(ticks)
    tap(t, "quick_load")
    t:step(100)
    t:equal({ curtain(), world.data.lives }, { 0, 3 })
    world.first("player"):send("kill")
    t:step(ticks)
    tap(t, "pause")
    choose(t, "Quit to title")
    t:step(100)
    t:equal(curtain(), 0)
    choose(t, "New game", "Yes, start again")
    t:step(30)
  end
end)

test("a quick save made in the doorway goes on to the next level", function(t)
  start(t, "levels/cove.xml")
  world.first("player"):set_position(world.with("Exit")[1]:position())
  t:step(70)
  tap(t, "quick_save")
  t:step(60)
  tap(t, "quick_load")
  t:equal(world.level(), "levels/cove.xml")
  t:step(60)
  t:equal({ world.level(), curtain() }, { "levels/grotto.tmx", 0 })
end)

test("quick load works on the game over screen", function(t)
  start(t, "levels/ship.xml")
  tap(t, "quick_save")
  world.data.lives = 1
  world.first("player"):send("kill")
  t:step_until(function() return world.level() == "levels/game_over.xml" end)
  tap(t, "quick_load")
  t:equal({ world.level(), world.data.lives }, { "levels/ship.xml", 3 })
end)

test("going full screen under a mouse does not move the selection", function(t)
  start(t)
  choose(t, "Options", "Full screen")
  t:mouse(192, 84)
  t:step(40)
  t:equal(open_menu().selected, 3)
  t:mouse(192, 83)
  t:step()
  t:equal(open_menu().selected, 1)
end)

test("ids are plain values", function(t)
  local a, b = world.spawn("Coin", 0, 0), world.spawn("Coin", 3, 4, { name = "lucky" })
  t:equal(({ [a] = 1, [b] = 2 })[world.find("lucky")], 2)
  assert(a < b and a ~= b)
  t:equal("it is " .. b, "it is Coin#2 'lucky'")
  t:equal({ a:distance_to(b), a:direction_to(b) }, { 5, 0.6, 0.8, 5 })
  t:equal({ a:direction_to(a) }, { 0, 0, 0 })
end)

test("queries give the live actors, oldest first", function(t)
  local hero = world.spawn("Hero", 0, 0)
  local far, near = world.spawn("Coin", 90, 0), world.spawn("Coin", 10, 0)
  t:equal(world.actors(), { hero, far, near })
  t:equal({ world.tagged("treasure"), world.with("mover") }, { { far, near }, { hero } })
  t:equal({ world.count(), world.count("treasure"), world.first("treasure") }, { 3, 2, far })
  t:equal({ hero:nearest("treasure"), near:nearest("treasure") }, { near, far })
  t:equal({ world.nearest("treasure", 80, 0), hero:nearest("treasure", 5) }, { far })
  near:remove_tag("treasure")
  t:equal({ near:has_tag("treasure"), hero:nearest("treasure", math.huge) }, { false, far })
  t:equal({ world.has_prototype("Coin"), world.has_prototype("Con") }, { true, false })
end)

test("a reference reads and writes its component's properties", function(t)
  local actor = world.spawn("Floater", 0, 0)
  local mover = actor:get("Mover")
  assert(mover == actor:get("MoverComponent") and mover.actor == actor)
  mover.vx = 60
  actor:set_facing(-3)
  t:step(2)
  t:near(actor:get("Position").x, 2)
  t:equal({ mover.vx, mover.on_ground, actor:facing() }, { 60, false, -1 })
  actor:remove("Mover")
  mover.vx = 5
  mover:drop_through()
  t:equal(mover.vx, nil)
  actor:add("Mover", { vx = 9 })
  t:equal(mover.vx, 9)
end)

test("questions about an actor have one answer, asked plainly or through pcall", function(t)
  local function agree(question, ...)
    local function plainly(...)
      local answers = table.pack(question(...))
      return table.unpack(answers, 1, answers.n)
    end
    local ours, theirs = table.pack(pcall(plainly, ...)), table.pack(pcall(question, ...))
    t:equal({ ours[1], ours.n }, { theirs[1], theirs.n })
    assert(not ours[1] or rawequal(ours[2], theirs[2]))
  end
  local names = table.pack("Health", "Mover", "Render", "health", "Nothing", "treasure", 7, nil)
  local function ask_all(actor)
    for _, method in ipairs { "alive", "get", "has", "has_tag" } do
      agree(actor[method], actor)
      agree(actor[method], "no actor", "Health")
      for i = 1, names.n do agree(actor[method], actor, names[i]) end
    end
  end
  local boar, coin = world.spawn("Boar"), world.spawn("Coin")
  for _, change in ipairs {
    function() end,
    function() coin:add("Mover") end,
    function() coin:remove("Mover") end,
    function() boar:destroy() end,
    function() t:step(1) end,
    function() world.spawn("Boar"):get("Mover") end,
  } do
    change()
    for _ = 1, 2 do
      ask_all(boar)
      ask_all(coin)
    end
  end
  t:equal({ boar:get("Mover"), coin:get("Mover"), coin:has_tag("treasure") }, { nil, nil, true })
end)

test("world.data is the table that it was last given", function(t)
  local given = { gold = 3 }
  world.data = given
  assert(world.data == given)
  t:raises("world has no 'date' (did you mean 'data'?)", function() return world.date end)
end)

test("a position is taken from any kind of number, and is nil once the actor is gone", function(t)
  local actor = world.spawn("Coin", 0, 0)
  actor:set_position(3, 4.5)
  t:equal({ actor:position() }, { 3, 4.5 })
  actor:set_position("7", 8)
  t:equal({ select(2, pcall(actor.position, actor)) }, { 7, 8 })
  t:raises("number expected", function() actor:set_position(1) end)
  actor:destroy()
  t:step(1)
  actor:set_position(1, 2)
  t:equal(table.pack(actor:position()), { n = 1 })
end)

test("typos and bad numbers are loud", function(t)
  local actor = world.spawn("Hero")
  local mover = actor:get("Mover")
  t:raises("Mover has no field 'widht' (did you mean 'width'?)", function() return mover.widht end)
  t:raises("Mover has no field 'vz'", function() mover.vz = 1 end)
  t:raises("Mover has no field '1'", function() return mover[1] end)
  t:raises("Mover.on_ground is read-only", function() mover.on_ground = true end)
  for _, bad in ipairs { 0 / 0, math.huge, 1e300, "5", {} } do
    t:raises("Mover.vx must be", function() mover.vx = bad end)
  end
  t:raises("got NaN", function() actor:set_position(0 / 0, 0) end)
  t:raises("out of range", function() world.spawn("Coin", math.huge, 0) end)
  t:raises("number expected", function() world.spawn("Coin", 1) end)
  t:raises("did you mean 'Coin'", function() world.spawn("Con") end)
  t:raises("did you mean 'Mover'", function() actor:get("Movr") end)
  t:raises("did you mean 'position'", function() actor:postion() end)
  t:raises('did you mean :get("Mover")', function() return actor.mover end)
  t:raises("no fields to set", function() actor.hp = 1 end)
  t:raises("ActorId expected", function() actor.destroy() end)
  t:raises("world has no 'pasued' (did you mean 'paused'?)", function() world.pasued = true end)
  t:raises("world.gravity must be a finite", function() world.gravity = 0 / 0 end)
  t:raises("at most 1024 bytes", function() actor:add_tag(("x"):rep(2000)) end)
  t:raises("Mover expected", function() mover.drop_through(actor:get("Position")) end)
end)

test("Animation plays clips by name", function(t)
  local animation = world.spawn("Dancer"):get("Animation")
  animation:play("spin")
  t:equal({ animation.clip, animation:has("idle"), animation:has("jig") }, { "spin", true, false })
  t:raises("did you mean 'spin'", function() animation:play("spn") end)
  animation:stop()
  t:equal(animation.playing, false)
end)

test("load_level waits for the tick's end, and keeps world.data and what is carried", function(t)
  local hero, coin = world.spawn("Floater"), world.spawn("Coin")
  world.data.score = 5
  t:equal(world.bounds(), nil)
  world.load_level("levels/cave.xml", { carry = { hero }, at = "door" })
  assert(coin:alive())
  t:step(0)
  t:equal({ coin:alive(), world.data.score, hero:position() }, { false, 5, 100, 20 })
  t:equal({ world.level(), world.bounds() }, { "levels/cave.xml", 0, 0, 128, 64 })
  t:equal(type(world.find("door"):key()), "string")
  t:raises("did you mean 'carry'", function() world.load_level("x", { cary = {} }) end)
  t:raises("must be a list", function() world.load_level("x", { carry = hero }) end)
end)

test("each test starts afresh", function(t)
  t:equal({ world.data, world.count(), world.tick(), world.gravity }, { {}, 0, 0, 900 })
end)

test("a getter is not quietly replaced by a value", function(t)
  t:raises("did you mean camera.set_zoom?", function() camera.zoom = 2 end) -- luacheck: ignore
  t:equal(camera.zoom(), 1)
end)

test("of several mistakes, the same one is named in every run", function(t)
  local wrong = { zz = 1, aa = 1, mm = 1, qq = 1, bb = 1, yy = 1 }
  t:raises("'aa'", function() world.load_level("levels/cave.xml", wrong) end)
  t:raises("'aa'", function() world.spawn("Hero", 0, 0, wrong) end)
  t:raises("'aa'", function() world.spawn("Hero", 0, 0, { Mover = wrong }) end)
end)

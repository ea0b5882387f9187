local function floor(t, cells)
  t:level(('<Level><Tiles size="32">%s</Tiles></Level>'):format(("#"):rep(cells)))
end

local function stack(x, height, gap)
  local crates = {}
  for i = 1, height do
    crates[i] = world.spawn("Crate", x + i % 3 - 1, 12 - (24 + gap) * i,
      { Physics = { width = 24, height = 24 } })
  end
  return crates
end

local function sleeps(actor) return function() return actor:get("Physics").sleeping end end

test("a stack and a chain move just the same, whatever wakes far away", function(t)
  local function story(others)
    floor(t, 400)
    local far = {}
    for i = 0, others - 1 do
      far[i + 1] = world.spawn("Crate", 3000 + i % 100 * 15, -7 - i // 100 * 14)
    end
    t:step(60)
    local actors, link = stack(64, 15, 2), nil
    for i = 1, 6 do
      actors[#actors + 1] = world.spawn("Ball", 500 + 14 * i, -300)
      actors[#actors]:get("Physics"):join(link, { x = -7 })
      link = actors[#actors]
    end
    t:step(10)
    for i, crate in ipairs(far) do
      local body = crate:get("Physics")
      assert(body.sleeping)
      body:apply_impulse(i % 7 * 20, -300)
      if i % 50 == 0 then body:join(nil, { type = "spring", to_y = -30 }) end
    end
    local places = {}
    for _ = 1, 120 do
      t:step()
      for _, actor in ipairs(actors) do
        places[#places + 1] = string.pack("dd", actor:position())
      end
    end
    return table.concat(places)
  end
  assert(story(0) == story(400))
end)

test("a column of sixty stands, also beside many others", function(t)
  floor(t, 40)
  local tops = {}
  for column = 1, 5 do tops[column] = stack(100 * column, 60, 0)[60] end
  for column, top in ipairs(tops) do
    t:step_until(sleeps(top), 200)
    local x, y = top:position()
    t:near(x, 100 * column - 1, 2)
    t:near(y, 12 - 24 * 60, 2)
  end
end)

test("a wall of 800 crates stands and sleeps", function(t)
  floor(t, 40)
  local top
  for row = 1, 20 do
    for column = 1, 40 do top = world.spawn("Crate", 100 + 14 * column, 7 - 14 * row) end
  end
  t:step_until(sleeps(top), 300)
  t:near(select(2, top:position()), 7 - 14 * 20, 2)
end)

test("a deep heap is firm, and comes to rest", function(t)
  t:level(('<Level><Tiles size="32">\n%s######</Tiles></Level>'):format(("#....#\n"):rep(30)))
  local balls = {}
  for i = 0, 299 do
    balls[i + 1] = world.spawn("Ball", 42 + i % 8 * 14 + i % 5, 950 - i // 8 * 14,
      { Physics = { elasticity = 0 } })
  end
  t:step_until(sleeps(balls[300]), 900)
  for _, ball in ipairs(balls) do
    local x, y = ball:position()
    t:equal(physics.overlap_circle(x, y, 5.5), { ball })
  end
end)

test("a large body that creeps up on a small one wakes it, though it slept nearby", function(t)
  t:level('<Level gravity="0"/>')
  local small = world.spawn("Crate", 0, 0)
  local large = world.spawn("Crate", 28.5, 0,
    { Physics = { width = 40, height = 40, can_sleep = false } })
  t:step_until(sleeps(small), 60)
  t:step(5)
  large:get("Physics").vx = -6
  t:step(18)
  assert(not small:get("Physics").sleeping)
  assert(small:position() < 0)
end)

local Vector = require "lib.vector"

local function save_and_load(t)
  world.save("slot")
  t:step(1)
  world.data.lost = true
  world.load("slot")
  t:step(1)
  assert(not world.data.lost, "nothing was loaded")
end

test("numbers, strings and keys come back exactly", function(t)
  local bytes = {}
  for byte = 0, 255 do bytes[#bytes + 1] = string.char(byte) end
  local values = { 1, 1.0, 0.1, -0.0, math.huge, math.mininteger, math.maxinteger, 5e-324, "", true,
    false, table.concat(bytes):rep(99) }
  world.data.values = table.move(values, 1, #values, 1, {})
  world.data.nan = 0 / 0
  world.data.keys = { [0] = 1, [-1.5] = 2, [true] = 3, [false] = 4, ["\0"] = 5, 6, nil, 7 }
  save_and_load(t)
  for i, value in ipairs(values) do
    assert(("%q"):format(world.data.values[i]) == ("%q"):format(value), i)
  end
  local keys = world.data.keys
  assert(world.data.nan ~= world.data.nan)
  assert(table.concat { keys[0], keys[-1.5], keys[true], keys[false], keys["\0"], keys[1], keys[3] }
    == "1234567")
end)

test("cycles, shared tables and long chains keep their shape", function(t)
  local shared, chain = {}, nil
  for depth = 1, 100000 do chain = { next = chain, depth = depth } end
  shared.itself, shared[shared] = shared, world.data
  world.data.a, world.data.b, world.data.chain = shared, shared, chain
  save_and_load(t)
  local a, links = world.data.a, 0
  assert(a ~= shared and a == world.data.b and a.itself == a and a[a] == world.data)
  chain = world.data.chain
  while chain do chain, links = chain.next, links + 1 end
  assert(links == 100000)
end)

test("tables keep their order as keys, also those that become keys later", function(t)
  local list = {}
  for i = 50, 1, -1 do list[i] = { place = 51 - i } end
  world.data.list = list
  save_and_load(t)
  local set, count = {}, 0
  for _, item in ipairs(world.data.list) do set[item] = true end
  for item in pairs(set) do
    count = count + 1
    assert(item.place == count)
  end
end)

test("ids, components and exports are the same ones", function(t)
  local box, gone = world.spawn("Box", 1, 2), world.spawn("Box", 0, 0)
  local spark = world.spawn("Spark", 0, 0)
  gone:get("Bag").note = "left"
  box:get("Bag").items = { [box] = gone, mover = spark:get("Mover"), gone_bag = gone:get("Bag") }
  world.data.bag = box:get("Bag")
  world.data.vector, world.data.measure = Vector.new(3, 4), Vector.length
  world.data.with_defaults = setmetatable({}, { __index = { size = 9 } })
  gone:destroy()
  save_and_load(t)
  local bag = box:get("Bag")
  assert(world.data.bag == bag and bag.items[box] == gone and not gone:alive())
  assert(bag.items.mover == spark:get("Mover") and bag.items.gone_bag.note == "left")
  assert(world.data.vector:length() == 5 and world.data.measure == Vector.length)
  assert(world.data.with_defaults.size == 9)
  assert(world.spawn("Box", 0, 0) ~= gone)
end)

test("what the game did to actors and the level stays done", function(t)
  t:level("levels/yard.xml")
  local hero, chief = world.find("hero"), world.find("chief")
  world.find("gate"):destroy()
  hero:remove("Bag")
  chief:add("Bag", { size = 7 }).items = nil
  chief:get("Mover").gravity_scale = 0.5
  physics.set_tile(70, 10, "solid")
  world.gravity = 123
  local key, inits = chief:key(), world.data.inits
  save_and_load(t)
  assert(not world.find("gate") and not hero:get("Bag") and world.find("chief") == chief)
  assert(chief:get("Bag").size == 7 and chief:get("Bag").items == nil and chief:key() == key)
  assert(chief:get("Mover").gravity_scale == 0.5 and chief:get("Walker").speed == 90)
  assert(physics.tile_at(70, 10) == "solid" and world.gravity == 123 and world.data.inits == inits)
end)

test("a load goes back to the saved level, with what was carried there", function(t)
  t:level("levels/yard.xml")
  local chief = world.find("chief")
  world.load_level("levels/cellar.xml", { carry = { chief } })
  t:step(1)
  world.save(1)
  t:step(1)
  world.load_level("levels/yard.xml")
  t:step(1)
  world.load(1)
  t:step(1)
  assert(world.gravity == 400 and #world.with("Physics") == 2 and chief:get("Walker").speed == 90)
end)

-- Builds with bodies and Movers in three rooms, and disturbs them at random. It stirs in bursts and
-- in one room at a time, so that some bodies sleep while others tumble.
local Stirrer = component "Stirrer" { vars = { room = 1, sum = 0 } }

local FLOOR = 224
local ROOMS = { { 50, 270 }, { 340, 590 }, { 660, 910 } }
local JOINTS = { "pivot", "weld", "rod", "rope", "spring" }
local LOOSE = { "Crate", "Ball", "Hook" }

---@generic T
---@param list T[]
---@return T
local function pick(list) return list[math.random(#list)] end

---@return integer
local function speed() return pick { 0, 0, 40, -40, 150, -300, 3000 } end

---@type fun(x: number, y: number)[]
local BUILDS = {
  function(x, y)
    for i = 1, 8 do world.spawn(pick(LOOSE), x + i % 3 * 9, y - i * 5) end
  end,
  function(x)
    for i = 1, math.random(2, 9) do world.spawn("Crate", x, FLOOR + 7 - 14 * i) end
  end,
  function(x)
    local last = math.random(2) == 1 and world.spawn(pick { "Shelf", "Paddle" }, x, 44) or nil
    for i = 1, 4 do
      local link = world.spawn(pick(LOOSE), x + 4 * i, 44 + 18 * i)
      link:get("Physics"):join(last, { type = pick(JOINTS), y = -8 })
      last = link
    end
  end,
  function(x, y)
    world.spawn(pick { "Lift", "Shelf", "Paddle", "Walker" }, x, y)
    world.spawn("Crate", x, y - 20)
    world.spawn("Walker", x, y - 40)
  end,
}

---@type fun(actor: ActorId, body: table, other: ActorId)[]
local BODY_STIRS = {
  function(actor) actor:destroy() end,
  function(actor, _, other) actor:set_position(other:position()) end,
  function(_, body) body.vx, body.spin = speed() / 4, speed() / 3 end,
  function(_, body) body:apply_impulse(speed(), speed()) end,
  function(_, body) body:apply_force(speed() * 30, 0) end,
  function(_, body) body.width, body.mass = math.random(6, 30), pick { 1, 8 } end,
  function(_, body) body.body = pick { "static", "dynamic", "dynamic" } end,
  function(_, body) body.collides_with = { pick { "tiles", "all", "all" } } end,
  function(_, body) body:unjoin() end,
  function(actor, body, other)
    if other ~= actor then body:join(other, { type = pick { "rod", "rope", "spring" } }) end
  end,
  function(actor)
    actor:remove("Physics")
    actor:add("Physics", { width = 10, height = 10 })
  end,
}

---@type fun(actor: ActorId, mover: table)[]
local MOVER_STIRS = {
  function(actor) actor:destroy() end,
  function(_, mover) mover.vx = speed() end,
  function(_, mover) mover.vx, mover.vy = speed() / 4, speed() / 4 end,
  function(_, mover) mover.vx, mover.vy = 0, 0 end,
  function(_, mover) mover.surface_speed = pick { 0, 0, 30 } end,
  function(_, mover) mover.one_way = mover.solid and not mover.one_way end,
}

---@param component string
---@param room integer[]
---@return ActorId[]
local function actors_in(room, component)
  local found = {}
  for _, actor in ipairs(world.with(component)) do
    local x = actor:position()
    if x > room[1] - 30 and x < room[2] + 30 then found[#found + 1] = actor end
  end
  return found
end

---@param room integer[]
local function stir(room)
  local x, y = math.random(room[1], room[2]), math.random(100, 190)
  local bodies, movers = actors_in(room, "Physics"), actors_in(room, "Mover")
  local choice = math.random(8)
  if #bodies < 16 then
    pick(BUILDS)(x, y)
  elseif choice == 1 then
    physics.set_tile(x, y + 30, pick { "solid", "empty", "empty", "one_way" })
  elseif choice <= 4 and #movers > 0 then
    local actor = pick(movers)
    pick(MOVER_STIRS)(actor, actor:get("Mover"))
  else
    local actor = pick(bodies)
    pick(BODY_STIRS)(actor, actor:get("Physics"), pick(bodies))
  end
end

function Stirrer:update()
  local moment = world.tick() % 100
  if moment == 0 then self.room = math.random(#ROOMS) end
  if moment < 30 and math.random(3) == 1 then stir(ROOMS[self.room]) end
end

function Stirrer:on_any_collision(event)
  self.sum = (self.sum * 31 + math.floor(event.speed * 1000)) % 1000003
end

-- Keeps a scene full and changing. It ties bodies together, and the player's jump kicks them.
local Source = component "Source" { props = { types = "" }, vars = { blows = 0.0 } }

local function pick(list) return list[math.random(#list)] end

function Source:spawn_one()
  local types = {}
  for name in self.types:gmatch("%S+") do types[#types + 1] = name end
  world.spawn(pick(types), math.random(40, 600), math.random(40, 120))
end

function Source:update()
  if world.count() < 40 then return self:spawn_one() end
  local bodies = world.with("Physics")
  if #bodies < 2 then return end
  if input.pressed("jump") then
    local angle = math.random() * math.pi
    pick(bodies):get("Physics"):apply_impulse(300 * math.cos(angle), -300 * math.sin(angle))
  elseif math.random(30) == 1 then
    pick(bodies):destroy()
  elseif math.random(40) == 1 then
    local kind = pick { "rope", "spring", "rod" }
    bodies[1]:get("Physics"):join(bodies[math.random(2, #bodies)], { type = kind })
  end
end

function Source:on_any_collision(event)
  self.blows = self.blows + event.speed ^ 0.7
end

---@class CryptRaiser: Component
---@field target? ActorId The foe that it has seen.
local CryptRaiser = component "CryptRaiser" {
  doc = "From `spotted` until `lost`, chants over the bones around it and raises them. A wound "
    .. "breaks the chant. Sends `chant` and `idle`, and `raised` to each servant.",
  props = {
    servant = prop.prototype { default = "CryptRisen", doc = "What the bones become." },
    range = prop.number { default = 170, min = 0, doc = "Pixels within which it finds bones." },
    chant = prop.number { default = 1, min = 0, doc = "Seconds that raising takes." },
    rest = prop.number { default = 4, min = 0, doc = "Seconds between chants." },
  },
}

-- Nobody is raised right under the player.
local PERSONAL_SPACE = 24

---@param event { target: ActorId }
function CryptRaiser:on_spotted(event) self.target = event.target end

function CryptRaiser:on_lost() self.target = nil end

---@return ActorId[]
function CryptRaiser:bones_in_reach()
  local found = {}
  for _, bones in ipairs(world.tagged("crypt_bones")) do
    local is_clear = not bones:nearest("player", PERSONAL_SPACE)
    if is_clear and self.actor:distance_to(bones) <= self.range then table.insert(found, bones) end
  end
  return found
end

function CryptRaiser:raise()
  for _, bones in ipairs(self:bones_in_reach()) do
    local x, y = bones:position()
    bones:destroy()
    world.spawn(self.servant, x, y - 8):send("raised")
  end
end

CryptRaiser.states = {
  initial = "watching",
  watching = {
    update = function(self)
      if self.target and #self:bones_in_reach() > 0 then return "chanting" end
    end,
  },
  chanting = {
    run = function(self)
      self.actor:send("take_control", { by = "CryptRaiser", priority = 45 })
      self.actor:send("chant")
      if not wait_for("hurt", self.chant) then self:raise() end
      self.actor:send("release_control", { by = "CryptRaiser" })
      self.actor:send("idle")
      return "resting"
    end,
  },
  resting = { after = { "rest", "watching" } },
}

---Motes stream from the staff to the bones, so that the player sees which will rise.
function CryptRaiser:draw()
  if self.state ~= "chanting" then return end
  local x, y = self.actor:position()
  local from_x, from_y = x + self.actor:facing() * 10, y - 22
  for _, bones in ipairs(self:bones_in_reach()) do
    local to_x, to_y = bones:position()
    for mote = 1, 12 do
      local along = (mote / 12 + world.time()) % 1
      local arc = math.sin(along * math.pi) * 18
      draw.color(mote % 2 == 0 and "#d670c4" or "#4fe0c8")
      draw.rect(from_x + (to_x - from_x) * along, from_y + (to_y - from_y) * along - arc, 2, 2)
    end
  end
end

---@class CryptBlink: Component
local CryptBlink = component "CryptBlink" {
  doc = "When hurt, sends `vanishing` and moves to the `crypt_haunt` farthest from the player.",
}

function CryptBlink:on_hurt() self:after(0.2, "vanish") end

function CryptBlink:vanish()
  self.actor:send("vanishing")
  self:after(0, "reappear")
end

function CryptBlink:reappear()
  local player, haunts = world.first("player"), world.tagged("crypt_haunt")
  if not player or #haunts == 0 then return end
  table.sort(haunts, function(a, b) return player:distance_to(a) > player:distance_to(b) end)
  self.actor:set_position(haunts[1]:position())
  self.actor:set_facing((self.actor:direction_to(player)))
end

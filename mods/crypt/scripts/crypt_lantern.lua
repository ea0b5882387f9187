local inventory = require "std.lib.inventory"

---@class CryptLantern: Component
local CryptLantern = component "CryptLantern" {
  doc = "Spends the collectable `crypt_souls` to mend its bearer, and sends `crypt_mended`.",
  requires = { "Health" },
  props = {
    price = prop.integer { default = 3, min = 1, doc = "Souls for one heart." },
    delay = prop.number { default = 0.8, min = 0, doc = "Seconds before it mends." },
  },
}

local MOST_SHOWN = 6

---@return integer
local function souls() return inventory.collected("crypt_souls") end

function CryptLantern:on_picked_up() self:after("delay", "mend") end

function CryptLantern:on_hurt() self:after("delay", "mend") end

function CryptLantern:mend()
  local health = self.actor:get("Health")
  if health.dead or health.current >= health.max or souls() < self.price then return end
  inventory.collect("crypt_souls", -self.price)
  self.actor:send("heal", { amount = 1 })
  self.actor:send("crypt_mended")
  self:after("delay", "mend")
end

---The souls circle their bearer.
function CryptLantern:draw()
  local x, y = self.actor:position()
  local count = math.min(souls(), MOST_SHOWN)
  for soul = 1, count do
    local turn = world.time() * 2 + soul / count * 2 * math.pi
    draw.color("#4fe0c8", 0.65 + math.sin(turn) * 0.3)
    draw.circle(x + math.cos(turn) * 14, y - 2 + math.sin(turn) * 5, 1.5)
  end
end

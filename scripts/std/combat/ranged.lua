local body = require "std.lib.body"
local combat = require "std.lib.combat"
local inventory = require "std.lib.inventory"
local maths = require "std.lib.maths"
local powers = require "std.lib.powers"
local weapon = require "std.lib.weapon"

---@class Ranged: Weapon
local Ranged = component "Ranged" {
  doc = "Fires projectiles, at its action or the event `use_ranged { target }`. Sends `shoot`, "
    .. "`fired` and `attack_ended`, or else `out_of_ammo`. Each projectile gets `launch`.",
  phase = "input",
  props = weapon.props {
    projectile = prop.prototype { default = "Shot", doc = "What it fires." },
    ammo = prop.string { doc = "The kind of ammunition that it uses up. Endless if left out." },
    count = prop.integer { default = 1, min = 1, max = 360, doc = "Projectiles in a volley." },
    spread = prop.number { default = 15, doc = "Degrees between the projectiles of a volley." },
    angle = prop.number { default = 0, doc = "Degrees below the way it faces; -90 is up." },
    aim = prop.boolean { default = false, doc = "Fires at its target, or the nearest foe." },
    offset_x = prop.number { default = 0, doc = "Pixels from its body's edge to the muzzle." },
    offset_y = prop.number { default = 0, doc = "Pixels from its centre down to the muzzle." },
  },
}

weapon.install(Ranged, { component = "Ranged", request = "use_ranged", start = "shoot" })

---@param event { target: ActorId? }
function Ranged:on_use_ranged(event)
  if self.busy or self.overruled then return end
  if self.ammo and inventory.ammo(self.ammo) < 1 then return self.actor:send("out_of_ammo") end
  local foes = combat.foe_tag(combat.team(self.actor))
  self:begin(event.target or self.aim and self.actor:nearest(foes) or nil)
end

---Where the projectiles start, and the way that the middle one goes.
---@return number x
---@return number y
---@return number dx
---@return number dy
function Ranged:muzzle()
  local x, y = self.actor:position()
  local width, height = body.size(self.actor)
  local dx, dy = self:direction()
  dx, dy = maths.rotate(dx, dy, self.angle * self.actor:facing())
  x = x + dx * (width / 2 + self.offset_x)
  y = y + dy * (height / 2 + self.offset_x) + self.offset_y
  if self.aim and self.target and self.target:alive() then
    local target_x, target_y = self.target:position()
    if target_x ~= x or target_y ~= y then dx, dy = maths.direction(target_x - x, target_y - y) end
  end
  return x, y, dx, dy
end

function Ranged:deliver()
  if self.ammo then inventory.add_ammo(self.ammo, -1) end
  local x, y, dx, dy = self:muzzle()
  ---@type Launch
  local launch = {
    source = self.actor,
    target = self.target,
    team = combat.team(self.actor),
    strength = powers.factor(self, "strength"),
    dx = dx,
    dy = dy,
  }
  for index = 1, self.count do
    launch.turn = (index - (self.count + 1) / 2) * self.spread
    world.spawn(self.projectile, x, y):send("launch", launch)
  end
  self.actor:send("fired")
end

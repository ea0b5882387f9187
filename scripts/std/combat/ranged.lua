local body = require "std.lib.body"
local combat = require "std.lib.combat"
local inventory = require "std.lib.inventory"
local maths = require "std.lib.maths"
local powers = require "std.lib.powers"
local weapon = require "std.lib.weapon"

---@class Ranged: Weapon
local Ranged = component "Ranged" {
  doc = "Fires projectiles, at its action or the event `use_ranged { target, weapon }`. Sends "
    .. "`shoot`, `fired` and `attack_ended`, or else `out_of_ammo`. Each projectile gets `launch`.",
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
Ranged.on_event = weapon.watch_for_cue

local WALL_GAP = 0.01

---@param event WeaponRequest
function Ranged:on_use_ranged(event)
  if self.busy or self.overruled or not weapon.is_meant(self, event, "Ranged") then return end
  if self.ammo and inventory.ammo(self.ammo) < 1 then return self.actor:send("out_of_ammo") end
  local foes = combat.foe_tag(combat.team(self.actor))
  self:begin(event.target or self.aim and self.actor:nearest(foes) or nil)
end

---Seen from above, "ahead" is wherever the target is as the attack begins.
function Ranged:way_to(target)
  if not (body.is_weightless(self.actor) and body.is_weightless(target)) then return end
  local dx, dy = self.actor:direction_to(target)
  return dx, dy
end

---Whether someone to be hit is in the box between two points.
---@param actor ActorId
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
local function has_foe_between(actor, x1, y1, x2, y2)
  local width, height, team = math.abs(x2 - x1), math.abs(y2 - y1), combat.team(actor)
  for _, other in ipairs(physics.overlap_box((x1 + x2) / 2, (y1 + y2) / 2, width, height)) do
    if other ~= actor and combat.is_target(other, team) then return true end
  end
  return false
end

---Brings a muzzle that pokes through a wall back to this side of it.
---@param actor ActorId
---@param x number
---@param y number
---@return number x
---@return number y
local function short_of_walls(actor, x, y)
  local from_x, from_y = actor:position()
  local hit, wall_x, wall_y, _, nx, ny = physics.raycast(from_x, from_y, x, y)
  -- A gun that is set in a wall fires out of it.
  if not hit or (nx == 0 and ny == 0) then return x, y end
  return wall_x + nx * WALL_GAP, wall_y + ny * WALL_GAP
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
  local edge_x, edge_y = x + dx * width / 2, y + dy * height / 2 + self.offset_y
  x, y = edge_x + dx * self.offset_x, edge_y + dy * self.offset_x
  if self.offset_x > 0 and has_foe_between(self.actor, edge_x, edge_y, x, y) then
    x, y = edge_x, edge_y
  end
  x, y = short_of_walls(self.actor, x, y)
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
  weapon.announce(self, "fired")
end

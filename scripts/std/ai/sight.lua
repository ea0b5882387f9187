local combat = require "std.lib.combat"

---@class Sight: Component
---@field target? ActorId Whom it has spotted and not yet lost.
---@field seen_at? number
local Sight = component "Sight" {
  doc = "Watches for the nearest actor with a tag, ten times a second. Sends `spotted { target }` "
    .. "and `lost`. Being hurt by one counts as seeing it.",
  props = {
    range = prop.number {
      default = 160,
      min = 0,
      handle = "radius",
      doc = "Pixels that it sees.",
    },
    tag = prop.string { default = "player", doc = "Whom it watches for." },
    height = prop.number {
      default = 0,
      min = 0,
      doc = "Pixels up or down that it sees, unless 0.",
    },
    behind = prop.boolean {
      default = false,
      doc = "It spots those behind it too. It always keeps track of one that it has spotted.",
    },
    through_walls = prop.boolean { default = false, doc = "Walls do not hide anyone." },
    memory = prop.number { default = 1, min = 0, doc = "Seconds out of sight until one is lost." },
  },
}

local INTERVAL = 0.1

---Those placed together would otherwise all look in the same tick.
function Sight:post_init()
  self:after(math.random() * INTERVAL, "start_looking")
end

function Sight:start_looking()
  self:every(INTERVAL, "look")
  self:look()
end

---@param other ActorId
---@return boolean
function Sight:sees(other)
  local x, y = self.actor:position()
  local other_x, other_y = other:position()
  if self.height > 0 and math.abs(other_y - y) > self.height then return false end
  local is_behind = (other_x - x) * self.actor:facing() < 0
  if is_behind and not self.behind and other ~= self.target then return false end
  if combat.is_dead(other) then return false end
  if self.through_walls then return true end
  local hit, _, _, obstacle = physics.raycast(x, y, other_x, other_y)
  return not hit or obstacle == other
end

---@param other ActorId
function Sight:notice(other)
  self.seen_at = world.time()
  if other == self.target then return end
  self.target = other
  self.actor:send("spotted", { target = other })
end

function Sight:lose()
  if not self.target then return end
  self.actor:send("lost", { target = self.target })
  self.target = nil
end

function Sight:look()
  local other = combat.nearest(self.actor, self.tag, self.range, self.sees, self)
  if other then return self:notice(other) end
  local target = self.target
  if target and (world.time() - self.seen_at >= self.memory or combat.is_dead(target)) then
    self:lose()
  end
end

---@param event Hurt
function Sight:on_hurt(event)
  if event.source and event.source:has_tag(self.tag) then self:notice(event.source) end
end

---A newcomer has missed the first `spotted`.
function Sight:on_component_added()
  if self.target then self.actor:send("spotted", { target = self.target }) end
end

function Sight:on_died()
  self:cancel()
  self:lose()
end

Sight.on_revived = Sight.start_looking
Sight.on_destroy = Sight.lose

local combat = require "std.lib.combat"
local players = require "std.lib.players"
local waiting = require "std.lib.waiting"

---@class Checkpoint: Waited
---@field reached? boolean
local Checkpoint = component "Checkpoint" {
  doc = "When a player touches it, tells every player to respawn here, by `checkpoint { x, y }`. "
    .. "Sends `reached { by }` the first time.",
  requires = { "Trigger" },
  props = {
    offset_y = prop.number { default = 0, doc = "Pixels below its centre that they respawn." },
  },
}

waiting.install(Checkpoint)

---@param event { other: ActorId }
function Checkpoint:on_enter(event)
  if event.other:has_tag("player") then self:offer(event.other) end
end

function Checkpoint:serve(player)
  if combat.is_dead(player) then return false end
  local x, y = self.actor:position()
  for _, each in ipairs(players.with_others(player)) do
    each:send("checkpoint", { x = x, y = y + self.offset_y })
  end
  if self.reached then return end
  self.reached = true
  self.actor:send("reached", { by = player })
end

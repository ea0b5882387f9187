local activation = require "std.lib.activation"
local touch = require "std.lib.touch"
local transition = require "std.lib.transition"

---@class Teleport: Touchable, Switchable
local Teleport = component "Teleport" {
  doc = "Moves a player to another actor, or to a point. Sends `departed { other }`, and "
    .. "`teleported` to the player. Two may lead to each other.",
  requires = { "Trigger" },
  props = {
    to = prop.actor { doc = "Where it leads." },
    x = prop.number { default = 0, doc = "Where it leads in the level, without `to`." },
    y = prop.number { default = 0, doc = "The y of that place." },
    transition = transition.prop(),
    action = touch.action_prop(),
    active = activation.prop "It works",
  },
}

touch.install_way(Teleport)
activation.install(Teleport)

function Teleport.refresh() end

---@param player ActorId
function Teleport:use(player)
  if not self.active or player == self.arrival then return end
  if self.to and not self.to:alive() then return end
  transition.play(function() self:move(player) end, self.transition)
end

---@param player ActorId
function Teleport:move(player)
  if not (player:alive() and self.actor:alive()) then return end
  if self.to then
    if not self.to:alive() then return end
    player:set_position(self.to:position())
  else
    player:set_position(self.x, self.y)
  end
  self.actor:send("departed", { other = player })
  player:send("teleported", { from = self.actor })
end

---@param player? ActorId
function Teleport:on_any_teleported(_, player)
  if player then self:expect_arrival(player) end
end

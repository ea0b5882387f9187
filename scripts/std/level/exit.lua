local activation = require "std.lib.activation"
local campaign = require "std.lib.campaign"
local players = require "std.lib.players"
local touch = require "std.lib.touch"
local transition = require "std.lib.transition"

---@class Exit: Touchable, Switchable
---@field leaver? ActorId
local Exit = component "Exit" {
  doc = "Sends `exited { by }` when a player reaches it, and then loads a level. A player who "
    .. "begins a level or respawns in an open one must first step out of it.",
  requires = { "Trigger" },
  props = {
    level = prop.string {
      doc = "The level's path. Without one it only sends the event, unless it is in a level that a "
        .. "Campaign inserts.",
    },
    at = prop.string { doc = "The name of the actor there at which a carried player appears." },
    carry = prop.boolean { default = false, doc = "The players go along, health and all." },
    delay = prop.number { default = 0, min = 0, doc = "Seconds between the event and the load." },
    transition = transition.prop(),
    action = touch.action_prop(),
    active = activation.prop "It is open",
  },
}

touch.install_way(Exit)
activation.install(Exit)

function Exit.refresh() end

function Exit:on_any_level_loaded()
  self:expect_arrival(true)
end

---@param player ActorId
function Exit:use(player)
  if not self.active or self.leaver then return end
  self.leaver = player
  self.actor:send("exited", { by = player, level = self.level })
  if self.delay > 0 then
    self:after("delay", "leave")
  else
    self:leave()
  end
end

function Exit:leave()
  local level = self.level or campaign.way_on()
  if not level then return end
  local carry = self.carry and players.with_others(self.leaver) or nil
  campaign.enter(level, { carry = carry, at = self.at, transition = self.transition })
end

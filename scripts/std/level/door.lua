local inventory = require "std.lib.inventory"
local platform = require "std.lib.platform"
local waiting = require "std.lib.waiting"

---@class Door: Platform, Waited
local Door = component "Door" {
  doc = "A wall that opens at `activate`, or for a player with its key, and closes at "
    .. "`deactivate`. Sends `opened`, `closed`, and `locked` when the key is missing.",
  requires = { "Mover" },
  props = {
    key = prop.string { doc = "The name of the key that opens it, and is used up." },
    open = prop.boolean { default = false, doc = "It is open." },
    hide = platform.hide_prop(),
  },
}

waiting.install(Door)

-- A solid door keeps the player out of a trigger of its own size.
local KEY_REACH = 4

function Door:post_init()
  local actor = self.actor
  platform.fix(actor)
  if self.key and not actor:has("Trigger") then
    local mover = actor:get("Mover")
    actor:add("Trigger", { width = mover.width + KEY_REACH, height = mover.height + KEY_REACH })
  end
  if self.open then self:swing(true) end
end

---@param open boolean
function Door:swing(open)
  self.open = open
  if open == (self.was ~= nil) then return end
  if open then
    platform.vanish(self)
  else
    platform.appear(self)
  end
  self.actor:send(open and "opened" or "closed")
end

function Door:on_activate()
  self:swing(true)
end

function Door:on_deactivate()
  self:swing(false)
end

function Door:on_changed()
  self:swing(self.open)
end

---@param event { other: ActorId }
function Door:on_enter(event)
  if self.open or not self.key or not event.other:has_tag("player") then return end
  self:offer(event.other)
  if not self.open then self.actor:send("locked", { key = self.key }) end
end

function Door:serve()
  if self.open or not self.key then return end
  if not inventory.use_key(self.key) then return false end
  self:swing(true)
end

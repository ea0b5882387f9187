local body = require "std.lib.body"
local touch = require "std.lib.touch"

---@class Switch: Touchable
---@field is_on? boolean
local Switch = component "Switch" {
  doc = "Sends `activate` and `deactivate` to its targets, and `switched_on` and `switched_off` to "
    .. "itself. It needs a Trigger, unless it is worked by blows.",
  props = {
    target = prop.actor { doc = "The actor that it works." },
    target_tag = prop.string { doc = "It works every actor with this tag." },
    by = prop.enum { "touch", "hit", doc = "What works it: a player, or any damage." },
    action = touch.action_prop(),
    mode = prop.enum {
      "once",
      "toggle",
      "hold",
      doc = "It stays on, flips at each use, or is on while a player or rigid body is there.",
    },
    reset_time = prop.number {
      default = 0,
      min = 0,
      doc = "Seconds until it turns off, unless 0.",
    },
  },
}

touch.install(Switch)

function Switch:post_init()
  if self.by == "hit" then
    body.ensure(self.actor)
    self.actor:add_tag("hittable")
  elseif not self.actor:has("Trigger") then
    self.actor:add("Trigger")
  end
end

---@param on boolean
function Switch:set(on)
  if on == (self.is_on or false) then return end
  self.is_on = on
  self:cancel("reset")
  if on and self.reset_time > 0 then self:after("reset_time", "reset") end
  self.actor:send(on and "switched_on" or "switched_off")
  local order = on and "activate" or "deactivate"
  if self.target then self.target:send(order) end
  for _, target in ipairs(self.target_tag and world.tagged(self.target_tag) or {}) do
    target:send(order)
  end
end

function Switch:reset()
  self:set(false)
end

function Switch:flip()
  self:set(self.mode ~= "toggle" or not self.is_on)
end

function Switch:use()
  if self.by == "touch" and self.mode ~= "hold" then self:flip() end
end

function Switch:on_damage()
  if self.by == "hit" then self:flip() end
end

---A pressure plate is on while something heavy is inside.
function Switch:weigh()
  if self.mode ~= "hold" or self.by ~= "touch" then return end
  for _, other in ipairs(self.actor:get("Trigger"):overlapping()) do
    if other:has_tag("player") or other:has("Physics") then return self:set(true) end
  end
  self:set(false)
end

Switch.on_enter = Switch.weigh
Switch.on_exit = Switch.weigh

local body = require "std.lib.body"

---@class Spring: Component
local Spring = component "Spring" {
  doc = "Throws up whatever stands on its solid Mover or enters its Trigger; with neither, it adds "
    .. "a Trigger. Sends `sprung { other }`, and `bounce { height }` to what it throws.",
  props = {
    height = prop.number { default = 160, min = 0, doc = "Pixels that they rise." },
  },
}

function Spring:post_init()
  local actor = self.actor
  local mover = actor:get("Mover")
  local standable = mover and (mover.solid or mover.one_way)
  if not standable and not actor:has("Trigger") then actor:add("Trigger") end
end

---@param event { other: ActorId }
function Spring:on_enter(event)
  local other = event.other
  local own = body.of(other)
  if not own or own.vy < 0 or body.floats(own) then return end
  body.throw(own, self.height)
  other:send("bounce", { height = self.height })
  self.actor:send("sprung", { other = other })
end

Spring.on_stepped_on = Spring.on_enter

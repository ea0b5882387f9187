local body = require "std.lib.body"
local waiting = require "std.lib.waiting"

---@class Spring: Waited
local Spring = component "Spring" {
  doc = "Throws up whatever stands on its solid Mover or enters its Trigger; with neither, it adds "
    .. "a Trigger. Sends `sprung { other }`, and `bounce { height }` to what it throws.",
  props = {
    height = prop.number {
      default = 160,
      min = 0,
      handle = "rise",
      doc = "Pixels that they rise.",
    },
  },
}

waiting.install(Spring)

function Spring:post_init()
  local actor = self.actor
  local mover = actor:get("Mover")
  local standable = mover and (mover.solid or mover.one_way)
  if not standable and not actor:has("Trigger") then actor:add("Trigger") end
end

---@param event { other: ActorId }
function Spring:on_enter(event)
  self:offer(event.other)
end

---One that came in on its way up is thrown once it falls.
function Spring:serve(other)
  local own = body.of(other)
  if not own or body.floats(own) then return end
  if own.vy < 0 then return false end
  body.throw(own, self.height)
  other:send("bounce", { height = self.height })
  self.actor:send("sprung", { other = other })
end

Spring.on_stepped_on = Spring.on_enter

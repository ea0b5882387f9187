local body = require "std.lib.body"

---@class Leap: Component
---@field depth number Where it lurks.
local Leap = component "Leap" {
  doc = "Lurks under water, and leaps straight up now and then.",
  requires = { "Mover" },
  props = { height = 80, rest = 1.4 },
}

function Leap:post_init() self.depth = select(2, self.actor:position()) end

Leap.on_placed = Leap.post_init

---@param event { y: number }
function Leap:on_shifted(event) self.depth = self.depth + event.y end

Leap.states = {
  initial = "lurking",
  lurking = {
    enter = function(self)
      local mover = self.actor:get("Mover")
      mover.gravity_scale, mover.vy = 0, 0
      self.actor:set_position(self.actor:position(), self.depth)
      self.actor:send("idle")
    end,
    after = { "rest", "leaping" },
  },
  leaping = {
    enter = function(self)
      local mover = self.actor:get("Mover")
      mover.gravity_scale = 0.45
      body.throw(mover, self.height)
      self.actor:send("jump")
    end,
    update = function(self)
      if select(2, self.actor:position()) > self.depth then return "lurking" end
    end,
  },
}

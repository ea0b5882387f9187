---@class __Name__Brain: Component
---@field mover Mover
local __Name__Brain = component "__Name__Brain" {
  doc = "Rests, then hops towards a player in sight.",
  requires = { "Mover" },
  phase = "ai",
  props = { speed = 70, hop_speed = 260, sight = 200, rest = 0.6 },
}

function __Name__Brain:post_init()
  self.mover = self.actor:get("Mover")
end

__Name__Brain.states = {
  initial = "rest",
  rest = {
    enter = function(self) self.mover.vx = 0 end,
    after = { "rest", "watch" },
  },
  watch = {
    update = function(self)
      local player = self.actor:nearest("player", self.sight)
      if not (player and self.mover.on_ground) then return end
      self.actor:set_facing((self.actor:direction_to(player)))
      return "hop"
    end,
  },
  hop = {
    run = function(self)
      self.mover.vx = self.actor:facing() * self.speed
      self.mover.vy = -self.hop_speed
      wait_for("landed", 2)
      return "rest"
    end,
  },
}

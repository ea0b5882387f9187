---@class __Name__Brain: Component
---@field mover Mover
---@field dx number The direction to the player, with `dy`.
---@field dy number
local __Name__Brain = component "__Name__Brain" {
  doc = "Rests, then hops towards a player in sight. Without gravity, it darts at them.",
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
      local is_seen_from_above = world.gravity == 0
      if not (player and (self.mover.on_ground or is_seen_from_above)) then return end
      self.dx, self.dy = self.actor:direction_to(player)
      self.actor:set_facing(self.dx)
      return is_seen_from_above and "dart" or "hop"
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
  dart = {
    enter = function(self)
      self.mover.vx, self.mover.vy = self.dx * self.speed, self.dy * self.speed
    end,
    exit = function(self) self.mover.vy = 0 end,
    after = { 0.6, "rest" },
  },
}

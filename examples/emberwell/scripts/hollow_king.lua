local combat = require "std.lib.combat"
local conversation = require "lib.conversation"

---@class HollowKing: Component
local HollowKing = component "HollowKing" {
  doc = "Speaks, and then throws rings of hexes and charges by turns. When he is badly hurt he is "
    .. "quicker, and calls up more bats.",
  requires = { "Mover", "Ranged", "Spawner" },
  props = { rest = 1.8, charge_speed = 210 },
}

function HollowKing:charge()
  local actor, mover = self.actor, self.actor:get("Mover")
  local target = combat.nearest_living(actor, "player")
  if not target then return end
  local dx, dy = actor:direction_to(target)
  actor:send("take_control", { by = "HollowKing" })
  actor:send("roared")
  mover.vx, mover.vy = -dx * 20, -dy * 20
  wait(0.7)
  mover.vx, mover.vy = dx * self.charge_speed, dy * self.charge_speed
  wait_for("hit_wall", 0.8)
  mover.vx, mover.vy = 0, 0
  wait(0.7)
  actor:send("release_control", { by = "HollowKing" })
end

HollowKing.states = {
  initial = "speaking",
  speaking = {
    run = function(self)
      self.actor:send("take_control", { by = "HollowKing" })
      wait(0.8)
      conversation.play("king")
      self.actor:send("release_control", { by = "HollowKing" })
      self.actor:send("activate")
      return "fighting"
    end,
  },
  fighting = {
    run = function(self)
      while true do
        for _ = 1, 2 do
          wait(self.rest)
          self.actor:send("use_ranged")
        end
        wait(self.rest)
        self:charge()
      end
    end,
  },
  dying = {},
}

function HollowKing:on_phase_2()
  self.rest = self.rest * 0.6
  self.actor:get("Spawner").interval = 0.8
  self.actor:send("roared")
end

function HollowKing:on_died()
  local mover = self.actor:get("Mover")
  mover.vx, mover.vy = 0, 0
  for _, servant in ipairs(world.tagged("enemy")) do
    servant:send("kill")
  end
  return "dying"
end

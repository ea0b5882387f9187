local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local steering = require "std.lib.steering"

---@class Swarm: Steerer, Lifter
---@field member CrowdMember It does the steering.
local Swarm = component "Swarm" {
  doc = "Goes to the nearest living actor with a tag, round walls, shut doors and the rest of the "
    .. "swarm. Thousands may. It is for flyers and top-down levels, and turns its Mover's gravity "
    .. "off. Sends the poses `run` and `idle`.",
  requires = { "Mover" },
  props = {
    speed = prop.number { default = 60, min = 0, max = 1e6, doc = "Its speed." },
    tag = prop.string { default = "player", doc = "Whom it goes after." },
    range = prop.number {
      default = 0,
      min = 0,
      max = 1e9,
      handle = "radius",
      doc = "The longest way that it sets out on, unless 0. Out of range it costs nothing.",
    },
    distance = prop.number { default = 4, min = 0, max = 1e9, doc = "It stops this far away." },
    spacing = prop.number {
      default = 0,
      min = 0,
      max = 1e6,
      doc = "Pixels between two middles; 0 takes its Mover's longer side.",
    },
  },
}

behaviour.install(Swarm, "Swarm", behaviour.priority.follow)

local HEADINGS = { up = "up", down = "down" }

function Swarm:on_changed()
  local member = self.member
  member.speed, member.tag, member.range = self.speed, self.tag, self.range
  member.distance, member.spacing = self.distance, self.spacing
end

function Swarm:post_init()
  local mover = self.actor:get("Mover")
  -- Without it, one that just fits a doorway would never be exactly in line.
  if mover.corner_slide == 0 then mover.corner_slide = 1 end
  body.lift(self)
  self.member = self.actor:get("CrowdMember") or self.actor:add("CrowdMember")
  self:on_changed()
end

function Swarm:on_gait_changed()
  if self.overruled then return end
  local gait = self.member.gait
  if gait == "none" then return steering.give_up(self) end
  self:take_control()
  if gait ~= "still" then steering.set_heading(self, HEADINGS[gait]) end
  steering.show(self, gait == "still" and "idle" or "run")
end

function Swarm:step_aside()
  self.member.mode = self.overruled.death and "off" or "stand"
end

function Swarm:on_died()
  self.member.mode = "off"
end

function Swarm:carry_on()
  self.member.mode = "seek"
  self:on_gait_changed()
end

function Swarm:on_destroy()
  self.actor:remove("CrowdMember")
  steering.give_up(self)
  body.drop(self)
end

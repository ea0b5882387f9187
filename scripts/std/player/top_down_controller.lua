local body = require "std.lib.body"
local maths = require "std.lib.maths"
local player = require "std.lib.player"
local powers = require "std.lib.powers"

---@class TopDownController: PlayerControl, Lifter
---@field heading? "up"|"down" Nil while it faces sideways.
---@field aim_x? number
---@field aim_y? number
local TopDownController = component "TopDownController" {
  doc = "Walks in any direction by the player's input, and turns its Mover's gravity off. Sends "
    .. "`aim { x, y }`, which weapons follow, and the poses `idle` and `run`, each followed by "
    .. "its `_up` or `_down` form when it faces that way.",
  requires = { "Mover" },
  phase = "input",
  props = player.props {
    speed = prop.number { default = 120, min = 0, doc = "Its walking speed, diagonally too." },
    corner_slide = prop.number {
      default = 8,
      min = 0,
      max = 1000,
      doc = "Pixels by which it can miss a doorway, or clip a corner, and still slip past.",
    },
  },
}

---@param dx number
---@param dy number
function TopDownController:face(dx, dy)
  if dx == self.aim_x and dy == self.aim_y then return end
  self.aim_x, self.aim_y = dx, dy
  self.actor:set_facing(dx)
  self.actor:send("aim", { x = dx, y = dy })
  local heading = math.abs(dy) > math.abs(dx) and (dy < 0 and "up" or "down") or nil
  if heading ~= self.heading then self.heading, self.pose = heading, nil end
end

---@param dt number
function TopDownController:steer(dt)
  local mover = self.mover
  local dx, dy, push = maths.direction(player.push(self))
  local speed = self.rooted and 0 or math.min(push, 1) * self.speed * powers.factor(self, "speed")
  if mover.corner_slide ~= self.corner_slide then mover.corner_slide = self.corner_slide end
  local grip = player.grip(self, dt)
  mover.vx = maths.approach(mover.vx, dx * speed, grip)
  mover.vy = maths.approach(mover.vy, dy * speed, grip)
  if self.attacking then return end
  if push > 0 then self:face(dx, dy) end
  local pose = push > 0 and "run" or "idle"
  if pose == self.pose then return end
  self:set_pose(pose)
  if self.heading then self.actor:send(pose .. "_" .. self.heading) end
end

player.install(TopDownController, "TopDownController")

function TopDownController:post_init()
  body.lift(self)
end

function TopDownController:restore_body()
  self.mover.corner_slide = 0
  body.drop(self)
end

function TopDownController.let_go() end

---@return string?
function TopDownController:attack_pose()
  return self.heading
end

local behaviour = require "std.lib.behaviour"
local body = require "std.lib.body"
local combat = require "std.lib.combat"
local maths = require "std.lib.maths"
local steering = require "std.lib.steering"

---@class PathFollower: Steerer, Lifter
---@field corners? { x: number, y: number }[]
---@field corner integer The one that it is bound for.
---@field destination? { x: number, y: number } From `go_to`.
local PathFollower = component "PathFollower" {
  doc = "Finds its way round walls and shut doors to the nearest actor with a tag, or to `go_to "
    .. "{ x, y }`. It is for flyers and top-down levels, and turns its Mover's gravity off. Sends "
    .. "`run`, `idle` and `arrived`.",
  requires = { "Mover" },
  phase = "ai",
  props = {
    speed = prop.number { default = 60, min = 0, doc = "Its speed." },
    tag = prop.string { default = "player", doc = "Whom it follows." },
    range = prop.number {
      default = 0,
      min = 0,
      handle = "radius",
      doc = "It follows those this near only, unless 0.",
    },
    interval = prop.number { default = 0.5, min = 0, doc = "Seconds between two searches." },
  },
  vars = { corner = 1 },
}

behaviour.install(PathFollower, "PathFollower", behaviour.priority.follow)

function PathFollower:post_init()
  body.lift(self)
  -- Those placed together would otherwise all search in the same tick.
  self:after(math.random() * self.interval, "carry_on")
end

function PathFollower:rest()
  self.corners = nil
  self:go("resting")
  steering.give_up(self)
end

---@return number? x
---@return number? y
function PathFollower:goal()
  if self.destination then return self.destination.x, self.destination.y end
  local target = combat.nearest_living(self.actor, self.tag, self.range > 0 and self.range or nil)
  if target then return target:position() end
end

function PathFollower:search()
  local goal_x, goal_y = self:goal()
  if not (goal_x and goal_y) then return self:rest() end
  local mover, x, y = self.actor:get("Mover"), self.actor:position()
  local options = { width = mover.width, height = mover.height, layers = mover.collides_with }
  self.corners, self.corner = physics.find_path(x, y, goal_x, goal_y, options), 1
  if not self.corners then return self:rest() end
  self:take_control()
  self:go("following")
end

---@param dt number
function PathFollower:follow(dt)
  local x, y = self.actor:position()
  local point = self.corners[self.corner]
  if not point then
    self.destination = nil
    self.actor:send("arrived")
    return self:rest()
  end
  local dx, dy, distance = maths.direction(point.x - x, point.y - y)
  local stride = self.speed * dt
  -- Stopping exactly on each corner keeps it clear of the wall that the corner goes round.
  local share = distance < stride and distance / stride or 1
  steering.head(self, dx * share, dy * share)
  if distance <= stride then self.corner = self.corner + 1 end
end

PathFollower.states = {
  initial = "resting",
  resting = {},
  following = { update = PathFollower.follow },
}

---@param event { x: number?, y: number?, source: ActorId? } Without a point, to the sender.
function PathFollower:on_go_to(event)
  local x, y = event.x, event.y
  if not x and event.source then x, y = event.source:position() end
  self.destination = x and y and { x = x, y = y } or nil
  if not self.overruled then self:search() end
end

function PathFollower:step_aside()
  self:cancel()
  self:go("resting")
end

function PathFollower:carry_on()
  self:every("interval", "search")
  self:search()
end

function PathFollower:on_destroy()
  steering.give_up(self)
  body.drop(self)
end

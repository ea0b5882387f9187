---Makes a Mover a platform, and takes it away and brings it back.
local platform = {}

---@class Platform: Component
---@field hide boolean
---@field was? { solid: boolean, one_way: boolean } How it stood before it vanished.

---@return boolean
function platform.hide_prop()
  return prop.boolean {
    default = true,
    doc = "Hides its picture while nothing is there to touch. Turn it off to use clips.",
  }
end

---Makes the actor's Mover weightless and, unless it is one-way, solid.
---@param actor ActorId
function platform.fix(actor)
  local mover = actor:get("Mover")
  mover.gravity_scale = 0
  mover.collides_with = { "none" }
  if not mover.one_way then mover.solid = true end
end

---@param self Platform
---@param visible boolean
local function show(self, visible)
  local render = self.actor:get("Render")
  if render and self.hide then render.visible = visible end
end

---@param self Platform
function platform.vanish(self)
  if self.was then return end
  local mover = self.actor:get("Mover")
  self.was = { solid = mover.solid, one_way = mover.one_way }
  mover.solid, mover.one_way = false, false
  show(self, false)
end

---@param self Platform
function platform.appear(self)
  if not self.was then return end
  local mover = self.actor:get("Mover")
  mover.solid, mover.one_way = self.was.solid, self.was.one_way
  self.was = nil
  show(self, true)
end

return platform

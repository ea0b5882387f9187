---@class Parallax: Component
local Parallax = component "Parallax" {
  doc = "Makes its picture a backdrop that scrolls slowly, repeats, and drifts.",
  requires = { "Render" },
  props = {
    x = prop.number { default = 0.5, doc = "1 scrolls with the world; 0 stays on the screen." },
    y = prop.number { default = 0.5, doc = "As `x`, up and down. At 0, its y is on the screen." },
    drift = prop.number { default = 0, doc = "Its own speed to the right, as of clouds." },
    repeat_x = prop.boolean { default = true, doc = "It fills the screen's width." },
    repeat_y = prop.boolean { default = false, doc = "It fills the screen's height." },
  },
}

function Parallax:post_init()
  local render = self.actor:get("Render")
  render.parallax_x, render.parallax_y = self.x, self.y
  render.repeat_x, render.repeat_y = self.repeat_x, self.repeat_y
end

function Parallax:on_changed()
  self:post_init()
  self:go(self.drift == 0 and "still" or "drifting")
end

---@param dt number
function Parallax:blow(dt)
  local render = self.actor:get("Render")
  local offset = render.offset_x + self.drift * dt * self.actor:facing()
  local width = self.repeat_x and render.image and draw.image_size(render.image) * render.scale_x
  render.offset_x = width and width ~= 0 and offset % width or offset
end

Parallax.states = {
  initial = "still",
  still = { enter = function(self) return self.drift ~= 0 and "drifting" or nil end },
  drifting = { update = Parallax.blow },
}

local maths = require "std.lib.maths"

---@class CameraFollow: Component
---@field focus_x number The point that the dead zone is around.
---@field focus_y number
---@field lead number How far ahead it is looking now.
---@field last_x number Where the actor was a tick ago.
---@field last_y number
---@field zoom_before? number
local CameraFollow = component "CameraFollow" {
  doc = "Keeps the camera on its actor, and cuts when the actor is teleported or respawns.",
  phase = "late",
  props = {
    smoothing = prop.number { default = 0.1, min = 0, doc = "Seconds that the camera lags." },
    look_ahead = prop.number { default = 24, doc = "Pixels that it leads the way it faces." },
    dead_zone_x = prop.number { default = 8, min = 0, doc = "Pixels sideways that it ignores." },
    dead_zone_y = prop.number { default = 24, min = 0, doc = "Pixels up or down that it ignores." },
    offset_y = prop.number { default = 0, doc = "Pixels below the actor to centre on." },
    view_height = prop.number {
      default = 0,
      min = 0,
      doc = "Zooms so that this many of the world's pixels fill the screen's height, unless 0.",
    },
    confine = prop.boolean { default = true, doc = "Keeps the view inside the level." },
  },
}

-- The look-ahead swings over more slowly than the camera follows, so turning round is calm.
local LEAD_TIME = 0.5

---@param centre number
---@param half number
---@param low number
---@param high number
---@return number
local function keep_inside(centre, half, low, high)
  if high - low <= 2 * half then return (low + high) / 2 end
  return maths.clamp(centre, low + half, high - half)
end

---@return number half_width
---@return number half_height
local function half_view()
  local width, height = window.size()
  return width / camera.zoom() / 2, height / camera.zoom() / 2
end

---@return number x
---@return number y
function CameraFollow:goal()
  local x, y = self.focus_x + self.lead, self.focus_y + self.offset_y
  local left, top, right, bottom = world.bounds()
  if not (self.confine and left) then return x, y end
  local half_width, half_height = half_view()
  return keep_inside(x, half_width, left, right), keep_inside(y, half_height, top, bottom)
end

function CameraFollow:fit_view()
  if self.view_height == 0 then return self:on_destroy() end
  self.zoom_before = self.zoom_before or camera.zoom()
  camera.set_zoom(maths.clamp(select(2, window.size()) / self.view_height, 0.05, 64))
end

CameraFollow.on_changed = CameraFollow.fit_view

function CameraFollow:on_destroy()
  if self.zoom_before then camera.set_zoom(self.zoom_before) end
  self.zoom_before = nil
end

function CameraFollow:cut()
  self:fit_view()
  self.focus_x, self.focus_y = self.actor:position()
  self.last_x, self.last_y = self.focus_x, self.focus_y
  self.lead = self.actor:facing() * self.look_ahead
  camera.cut(self:goal())
end

CameraFollow.post_init = CameraFollow.cut
CameraFollow.on_teleported = CameraFollow.cut
CameraFollow.on_respawned = CameraFollow.cut
CameraFollow.on_any_level_loaded = CameraFollow.cut

---@param dt number
function CameraFollow:update(dt)
  local x, y = self.actor:position()
  local half_width, half_height = half_view()
  if math.abs(x - self.last_x) > half_width or math.abs(y - self.last_y) > half_height then
    return self:cut()
  end
  self.last_x, self.last_y = x, y
  self.focus_x = maths.clamp(self.focus_x, x - self.dead_zone_x, x + self.dead_zone_x)
  self.focus_y = maths.clamp(self.focus_y, y - self.dead_zone_y, y + self.dead_zone_y)
  self.lead = self.lead + (self.actor:facing() * self.look_ahead - self.lead) * dt / LEAD_TIME

  local share = self.smoothing > 0 and 1 - math.exp(-dt / self.smoothing) or 1
  local goal_x, goal_y = self:goal()
  local now_x, now_y = camera.position()
  camera.set_position(now_x + (goal_x - now_x) * share, now_y + (goal_y - now_y) * share)
end

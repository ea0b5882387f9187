local combat = require "std.lib.combat"
local maths = require "std.lib.maths"

---@class CameraFollow: Component
---@field focus_x number The point that the dead zone is around.
---@field focus_y number
---@field lead number How far ahead it is looking now.
---@field last_x number Where the actor was a tick ago.
---@field last_y number
---@field zoom_before? number
---@field widened? number The share of its zoom that is left, while it makes room for several.
local CameraFollow = component "CameraFollow" {
  doc = "Keeps the camera on its actor, and cuts when the actor is teleported or respawns. "
    .. "Where several actors have one, the oldest leads, and keeps the others in the picture too.",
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
    margin = prop.number { default = 48, min = 0, doc = "Pixels kept around each of several." },
    widest = prop.number { default = 1.5, min = 1, doc = "How far it zooms out to show several." },
    confine = prop.boolean { default = true, doc = "Keeps the view inside the level." },
  },
}

-- The look-ahead swings over more slowly than the camera follows, so turning round is calm.
local LEAD_TIME = 0.5
local ZOOM_TIME = 0.4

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

---The actors to show, of whom the first leads. The dead count only if all are.
---@return ActorId[]
local function subjects()
  local all, living = world.with("CameraFollow"), {}
  if #all < 2 then return all end
  for _, actor in ipairs(all) do
    if not combat.is_dead(actor) then living[#living + 1] = actor end
  end
  return living[1] and living or all
end

---@param actors ActorId[]
---@return number left
---@return number top
---@return number right
---@return number bottom
local function box_around(actors)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, actor in ipairs(actors) do
    local follow = actor:get("CameraFollow")
    local x, y = follow.focus_x, follow.focus_y
    if not x then x, y = actor:position() end
    left, top = math.min(left, x), math.min(top, y)
    right, bottom = math.max(right, x), math.max(bottom, y)
  end
  return left, top, right, bottom
end

---@param actors ActorId[]
---@return number x
---@return number y
function CameraFollow:middle_of(actors)
  local left, top, right, bottom = box_around(actors)
  local half_width, half_height = half_view()
  local reach_x = math.max(half_width - self.margin, 0)
  local reach_y = math.max(half_height - self.margin, 0)
  return maths.clamp((left + right) / 2, self.focus_x - reach_x, self.focus_x + reach_x),
    maths.clamp((top + bottom) / 2, self.focus_y - reach_y, self.focus_y + reach_y)
end

---@return number x
---@return number y
function CameraFollow:goal()
  local x, y, actors = self.focus_x + self.lead, self.focus_y, subjects()
  if #actors > 1 then x, y = self:middle_of(actors) end
  y = y + self.offset_y
  local left, top, right, bottom = world.bounds()
  if not (self.confine and left) then return x, y end
  local half_width, half_height = half_view()
  return keep_inside(x, half_width, left, right), keep_inside(y, half_height, top, bottom)
end

---@param share number Of the zoom that it would have for one actor.
function CameraFollow:widen(share)
  local before = self.widened or 1
  if share == before then return end
  camera.set_zoom(maths.clamp(camera.zoom() / before * share, 0.05, 64))
  self.widened = share ~= 1 and share or nil
end

---@param actors ActorId[]
---@param dt number
function CameraFollow:make_room(actors, dt)
  local now, wanted = self.widened or 1, 1
  if #actors > 1 and actors[1] == self.actor then
    local left, top, right, bottom = box_around(actors)
    local half_width, half_height = half_view()
    local fits = math.min(half_width / ((right - left) / 2 + self.margin),
      half_height / ((bottom - top) / 2 + self.margin))
    wanted = maths.clamp(fits * now, 1 / self.widest, 1)
  end
  self:widen(math.abs(wanted - now) < 0.001 and wanted or now + (wanted - now) * dt / ZOOM_TIME)
end

function CameraFollow:fit_view()
  if self.view_height == 0 then return self:on_destroy() end
  self.zoom_before, self.widened = self.zoom_before or camera.zoom() / (self.widened or 1), nil
  camera.set_zoom(maths.clamp(select(2, window.size()) / self.view_height, 0.05, 64))
end

---@return boolean
function CameraFollow:leads()
  return (subjects()[1] or self.actor) == self.actor
end

function CameraFollow:on_changed()
  if self:leads() then self:fit_view() end
end

function CameraFollow:on_destroy()
  self:widen(1)
  if self.zoom_before then camera.set_zoom(self.zoom_before) end
  self.zoom_before = nil
end

function CameraFollow:cut()
  self.focus_x, self.focus_y = self.actor:position()
  self.last_x, self.last_y = self.focus_x, self.focus_y
  self.lead = self.actor:facing() * self.look_ahead
  if not self:leads() then return end
  self:fit_view()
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
  local actors = subjects()
  self:make_room(actors, dt)
  if (actors[1] or self.actor) ~= self.actor then return end

  local share = self.smoothing > 0 and 1 - math.exp(-dt / self.smoothing) or 1
  local goal_x, goal_y = self:goal()
  local now_x, now_y = camera.position()
  camera.set_position(now_x + (goal_x - now_x) * share, now_y + (goal_y - now_y) * share)
end

local maths = require "std.lib.maths"

---@class Tween: Component
local Tween = component "Tween" {
  doc = "Animates its picture without frames: a bobbing coin, a fade, a squash on landing.",
  requires = { "Render" },
  props = {
    tracks = prop.list {
      element = "Track",
      doc = "What it animates.",
      of = {
        on = prop.list {
          of = "string",
          doc = "The events that start it. With none, it starts at once.",
        },
        property = prop.enum {
          "alpha",
          "scale",
          "scale_x",
          "scale_y",
          "offset_x",
          "offset_y",
          "flash",
          "angle",
          doc = "What changes: one of Render's properties, both scales, or Position's angle.",
        },
        from = prop.number { default = 0, doc = "Its first value." },
        to = prop.number { default = 1, doc = "Its last value." },
        seconds = prop.number { default = 0.5, min = 0.01, doc = "How long it takes." },
        ease = prop.enum {
          "sine",
          "linear",
          "in",
          "out",
          "in_out",
          "back",
          "elastic",
          "bounce",
          doc = "Its curve.",
        },
        mode = prop.enum { "once", "loop", "ping_pong", doc = "What it does at the end." },
      },
    },
  },
}

---@param property string
---@param value number
---@return table<string, number>
local function fields(property, value)
  if property == "scale" then return { scale_x = value, scale_y = value } end
  return { [property] = value }
end

---@param index integer
---@param backwards? boolean
function Tween:play(index, backwards)
  local track = self.tracks[index]
  if not track then return end
  local target = self.actor:get(track.property == "angle" and "Position" or "Render")
  local from, to = track.from, track.to
  if backwards then from, to = to, from end
  if track.property == "scale" then
    target.scale_x, target.scale_y = from, from
  else
    target[track.property] = from
  end
  local returns = track.mode == "ping_pong" and not backwards
  local next_event = track.mode ~= "once" and (returns and "tween_back_" or "tween_again_") .. index
  tween.to(target, track.seconds, fields(track.property, to), {
    ease = track.ease,
    event = next_event or nil,
  })
end

function Tween:post_init()
  for index, track in ipairs(self.tracks) do
    if #track.on == 0 then self:play(index) end
  end
end

Tween.on_changed = Tween.post_init

---@param name string
function Tween:on_event(name)
  local way, number = name:match("^tween_(%l+)_(%d+)$")
  if way then return self:play(tonumber(number) --[[@as integer]], way == "back") end
  for index, track in ipairs(self.tracks) do
    if maths.contains(track.on, name) then self:play(index) end
  end
end

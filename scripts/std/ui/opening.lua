---What a Menu and an Interface share: opening and closing, with the focus and the pause.
local activation = require "std.lib.activation"
local focus = require "std.lib.focus"
local maths = require "std.lib.maths"
local pause = require "std.lib.pause"

local opening = {}

---@class Openable: Switchable, WidgetOwner
---@field opened_at? integer The tick at which it last opened or changed its items.
---@field pausing? boolean It has paused the world.
---@field successor? ActorId An interface that it opened.
---@field opened fun(self: self)
---@field closed fun(self: self)
---@field read_input fun(self: self)

---@param props table<string, any>
---@return table<string, any>
function opening.props(props)
  props.active = activation.prop "It is open"
  props.toggle = prop.string { doc = "An action that opens and closes it, such as `pause`." }
  props.pauses = prop.boolean { default = false, doc = "The world is paused while it is open." }
  props.shade_color = prop.color { default = "#00000000", doc = "Laid over the screen behind it." }
  props.player = prop.integer {
    default = 0,
    min = 0,
    max = 4,
    doc = "The player who works it; anyone, at 0.",
  }
  return props
end

---@param self Openable
---@param pausing boolean
local function hold_world(self, pausing)
  if pausing == (self.pausing or false) then return end
  self.pausing = pausing
  if pausing then pause.hold(self) else pause.release(self) end
end

---@param self Openable
local function refresh(self)
  hold_world(self, self.active and self.pauses)
  self:go(self.active and "open" or self.toggle and "closed" or "idle")
end

---@param self Openable
local function watch_toggle(self)
  local player = self.player ~= 0 and self.player or nil
  if input.pressed(self.toggle, player) and not focus.uses_press(player) then self:on_activate() end
end

---@param self Openable
local function enter(self)
  self.opened_at, self.mouse_x, self.repeating = world.tick(), nil, nil
  self:opened()
  if self.modal ~= false then focus.take(self) end
end

---@param self Openable
local function update(self)
  -- No one else could close it, and so the pause would never end.
  local is_abandoned = self.pauses and self.player > 1
    and not maths.contains(input.players(), self.player)
  if is_abandoned then return self:on_deactivate() end
  -- The press that opened it must not also choose from it.
  if self.opened_at ~= world.tick() and focus.has(self) then self:read_input() end
end

---@param self Openable
local function exit(self)
  focus.release(self)
  self:closed()
end

---Whether it is open, and has not given way to an interface that it opened.
---@param self Openable
---@return boolean
function opening.shows(self)
  return self.active and not (self.successor and self.successor:alive())
end

---The component defines `opened`, `closed` and `read_input`.
---@param class any
function opening.install(class)
  class.refresh = refresh
  class.states = {
    initial = "starting",
    starting = { enter = refresh },
    idle = {},
    closed = { update = watch_toggle },
    open = { enter = enter, update = update, exit = exit },
  }
  function class:post_init() self.actor:add_tag("ui") end
  function class:on_destroy()
    hold_world(self, false)
    focus.release(self)
  end
  activation.install(class)
end

return opening

---Opens interfaces, and makes widgets at run time: `ui.Button { text = "Go", event = "go" }`.
local widgets = require "std.ui.widget"

---@class ui
---@field [string] fun(fields: table): Widget One for each kind of widget.
local ui = {}

for kind in pairs(widgets.kinds) do
  ui[kind] = function(fields) return widgets.new(kind, fields) end
end

---Any of an Interface's properties, such as `player` and `pauses`.
---@class OpenOptions
---@field player? integer
---@field opener? WidgetOwner Lends it its theme, and is hidden meanwhile.
---@field [string] any

---Spawns an actor with an Interface and opens that. The actor is destroyed when it closes.
---@param what string|Widget A prototype, or an outermost widget.
---@param options? OpenOptions
---@return Interface
function ui.open(what, options)
  local props = {}
  for name, value in pairs(options or {}) do
    if name ~= "opener" then props[name] = value end
  end
  props.active = true
  local prototype = type(what) == "string" and what or "Window"
  local actor = world.spawn(prototype, 0, 0, { Interface = props })
  local interface = actor:get("Interface")
  interface.is_temporary, interface.opener = true, options and options.opener
  if interface.opener then interface.opener.successor = actor end
  if type(what) ~= "string" then interface.root:add(what) end
  return interface
end

---In a state's `run`: opens an interface, and waits until it closes.
---@param what string|Widget
---@param options? OpenOptions
---@return table? event That of the choice that closed it; nil if the player backed out.
function ui.show(what, options)
  local interface = ui.open(what, options)
  local _ <close> = setmetatable({}, { __close = function() interface.actor:destroy() end })
  repeat
    wait()
  until not interface.actor:alive()
  return interface.result
end

---Asks for a line of text, with a keyboard on the screen.
---@param request KeyboardRequest
---@param answer fun(text: string?) It gets nil if the player backs out.
function ui.keyboard(request, answer)
  local options = { player = request.player, opener = request.opener }
  ui.open("ScreenKeyboard", options).actor:get("KeyboardKeys"):ask(request, answer)
end

return ui

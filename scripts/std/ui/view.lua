---Lays widgets out as boxes, and draws them. A view is made afresh from the widgets whenever it is
---needed, so it is never out of date, and nothing of it is saved. Its pixels are unmagnified.
---For a right-to-left language it is laid out as ever, and then shown and worked in a mirror.
local maths = require "std.lib.maths"
local paint = require "std.ui.paint"
local screen = require "std.lib.screen"
local themes = require "std.ui.theme"

---A component that shows widgets.
---@class WidgetOwner: Focusable
---@field focused? Widget
---@field opener? WidgetOwner It takes its theme from this one.
---@field shade_color Color
---@field hear fun(self: self, what: Happening, event: table)
---@field [string] any

---@alias Happening "moved"|"chosen"|"changed"|"adjusted"|"refused"|"keyboard"|"back"

---What a kind of widget does. One without `measure` has no box.
---@class WidgetKind
---@field props table<string, any>
---@field state? table<string, any> The fields that only scripts set, with their first values.
---@field bound? string The field that `bind` stands for.
---@field measure? fun(box: Box, view: View): number, number? The size that it wants.
---@field fit? fun(box: Box, view: View): number, number? Its height at its width, and its least.
---@field place? fun(box: Box, view: View)
---@field draw? fun(box: Box, view: View)
---@field takes_focus? fun(widget: Widget): boolean
---@field enter? fun(box: Box, intent: Intent, from: Area) The focus comes by keys or a pad.
---@field respond? fun(box: Box, view: View, intent: Intent): boolean? Whether it had a use for it.
---@field point? fun(box: Box, view: View, x: number, y: number, clicked: boolean): boolean?
---@field drag? fun(box: Box, view: View, x: number, y: number)
---@field scroll? fun(box: Box, view: View, step: integer): boolean? Whether it could.
---@field [string] any

---@class Box: Area
---@field widget Widget
---@field kind WidgetKind
---@field parent? Box
---@field children Box[]
---@field natural number The width that it wants.
---@field least number The height to which it can shrink.
---@field window? Area What shows of its children, if they scroll.
---@field bar? Area Its scroll bar.
---@field [string] any

---@class View
---@field owner WidgetOwner
---@field theme Theme
---@field scale integer
---@field style TextOptions
---@field line number The height of a line of text.
---@field row number The height of a row that holds one.
---@field width number
---@field height number
---@field roots Box[]
---@field boxes Box[] All that are visible, each before its children.
---@field controls Box[] Those that can have the focus.
---@field focused? Box
---@field is_mirrored boolean
---@field arranged? boolean
---@field control? string What was pressed in this tick.
local View = {}
View.__index = View

local MARGIN, NARROW = 4, 220

---@param widgets Widget[]
---@param parent? Box
---@return Box[]
function View:make_boxes(widgets, parent)
  local made = {}
  for _, widget in ipairs(widgets) do
    local kind = widget:behaviour()
    if widget.visible and kind.measure then
      local box = { widget = widget, kind = kind, parent = parent }
      table.insert(made, box)
      table.insert(self.boxes, box)
      if kind.takes_focus and widget.enabled and kind.takes_focus(widget) then
        table.insert(self.controls, box)
        if widget == self.owner.focused then self.focused = box end
      end
      box.children = self:make_boxes(widget.children, box)
    end
  end
  return made
end

---@param owner WidgetOwner
---@param widgets Widget[]
---@return View
function View.new(owner, widgets)
  local theme, width, height = themes.of(owner), window.size()
  local self = setmetatable({ owner = owner, theme = theme, boxes = {}, controls = {} }, View)
  self.scale = screen.scale(theme.scale)
  self.width, self.height = width // self.scale, height // self.scale
  local is_cramped = self.width < NARROW and theme.padding == themes.props.padding.default
  if is_cramped then theme.padding = MARGIN end
  self.style = { font = theme.font, size = theme.font_size > 0 and theme.font_size or nil }
  self.style.scale = screen.text_scale(theme.scale, self.style) / self.scale
  self.line = math.ceil(select(2, draw.measure("A", self.style)))
  self.row = self.line + 3
  self.is_mirrored = theme.mirrors and locale.right_to_left()
  self.roots = self:make_boxes(widgets)
  self.focused = self.focused or self.controls[1]
  return self
end

---@param text? string
---@return number
function View:width_of(text)
  return text and math.ceil((draw.measure(text, self.style))) or 0
end

---Its style of text, with some changes.
---@param style TextOptions
---@return TextOptions
function View:style_with(style)
  style.font, style.size = self.style.font, self.style.size
  style.scale = self.style.scale * (style.scale or 1)
  return style
end

---A width that suits the built-in font, widened to suit a larger one.
---@param width number
---@return number
function View:for_font(width) return width * math.max(self.line, screen.LINE) // screen.LINE end

---The width that a box takes, when there is so much room.
---@param box Box
---@param room number
---@param stretches? boolean It takes all of it, unless it has a width of its own.
---@return number
function View:width_within(box, room, stretches)
  local widget = box.widget
  local width = widget.width > 1 and widget.width or widget.width * room
  if width == 0 then width = stretches and room or box.natural end
  if widget.max_width > 0 then width = math.min(width, widget.max_width) end
  return math.floor(maths.clamp(math.max(width, widget.min_width), 0, math.max(room, 0)))
end

---@param box Box
function View:measure(box)
  for _, child in ipairs(box.children) do
    self:measure(child)
  end
  local width, height = box.kind.measure(box, self)
  box.natural, box.height = width, height or 0
  if box.widget.width == 0 or box.widget.width > 1 then
    box.natural = self:width_within(box, math.maxinteger)
  end
end

---Gives a box its width, and finds its height.
---@param box Box
---@param width number
function View:fit(box, width)
  box.width = width
  local height, least = box.height, nil
  if box.kind.fit then height, least = box.kind.fit(box, self) end
  local given = box.widget.height
  if given > 0 then height = math.floor(given > 1 and given or given * self.height) end
  box.height, box.least = height, math.min(least or height, height)
end

---@param box Box
---@param x number
---@param y number
---@param height number
function View:place(box, x, y, height)
  box.x, box.y, box.height = x, y, height
  if box.kind.place then box.kind.place(box, self) end
end

---@param centre number A share of the screen or, past 1, pixels of the screen.
---@param size number
---@param room number
---@param scale integer
---@return integer
local function start_of(centre, size, room, scale)
  local start = (centre <= 1 and centre * room or centre / scale) - size / 2
  return math.floor(maths.clamp(start, MARGIN, math.max(room - MARGIN - size, MARGIN)))
end

---Goes between the layout and the screen, either way.
---@param x number
---@param width? number Of what starts there.
---@return number
function View:reflect(x, width)
  return self.is_mirrored and self.width - x - (width or 0) or x
end

local OPPOSITES = { left = "right", right = "left" }

---@generic T
---@param side T
---@return T
function View:reflect_side(side) return self.is_mirrored and OPPOSITES[side] or side end

---As `draw.push`. Until the pop, what is drawn in an area reads the right way round in the mirror.
---@param x number
---@param width number
function View:push_readable(x, width)
  draw.push()
  if not self.is_mirrored then return end
  draw.translate(2 * x + width, 0)
  draw.scale(-1, 1)
end

---Gives every box its place, unless it has one. The mirror does not move the outermost ones.
---@return View
function View:arrange()
  if self.arranged then return self end
  self.arranged = true
  for _, box in ipairs(self.roots) do
    self:measure(box)
    self:fit(box, self:width_within(box, self.width - 2 * MARGIN))
    local height, scale = math.min(box.height, self.height - 2 * MARGIN), self.scale
    local x = self:reflect(start_of(box.widget.x, box.width, self.width, scale), box.width)
    self:place(box, x, start_of(box.widget.y, height, self.height, scale), height)
  end
  return self
end

---The innermost box at a point.
---@param x number
---@param y number
---@param boxes? Box[]
---@return Box?
function View:box_at(x, y, boxes)
  boxes = boxes or self.roots
  for index = #boxes, 1, -1 do
    local box = boxes[index]
    if paint.contains(box, x, y) then
      local shows_children = not box.window or paint.contains(box.window, x, y)
      return shows_children and self:box_at(x, y, box.children) or box
    end
  end
end

---@param box Box
---@return boolean
function View:is_focused(box)
  return box == self.focused and (self.owner.modal ~= false or self.owner.hovering == true)
end

local SOUNDS = { chosen = "choose_sound", back = "back_sound", refused = "back_sound" }

---Tells the owner what the player has done.
---@param what Happening
---@param box? Box
---@param event? table
function View:report(what, box, event)
  event = event or {}
  event.widget, event.name = box and box.widget, box and box.widget.name
  local sound = self.theme[SOUNDS[what] or "move_sound"]
  if sound then audio.play(sound, { bus = "ui" }) end
  self.owner:hear(what, event)
end

---Gives a control a new value, and reports it if it differs.
---@param box Box
---@param value any
function View:change(box, value)
  if value == box.widget.value then return end
  box.widget.value = value
  self:report("changed", box, { value = value })
end

---@param box Box
function View:draw_box(box)
  if box.kind.draw then box.kind.draw(box, self) end
  if box.widget.draw then
    self:push_readable(box.x, box.width)
    draw.color("#ffffff")
    box.widget.draw(box.x, box.y, box.width, box.height)
    draw.pop()
  end
  local window = box.window
  if window then
    draw.push()
    draw.clip(window.x, window.y, window.width, window.height)
  end
  for _, child in ipairs(box.children) do
    self:draw_box(child)
  end
  if window then draw.pop() end
end

---One with no shade of its own keeps that of its opener, which is hidden.
---@param owner WidgetOwner
---@return Color
local function shade_of(owner)
  local opener = owner.opener
  if owner.shade_color == 0 and opener and opener.actor:alive() then return shade_of(opener) end
  return owner.shade_color
end

function View:draw()
  self:arrange()
  draw.color(shade_of(self.owner))
  draw.rect(0, 0, window.size())
  draw.push()
  draw.scale(self.scale)
  draw.translate(self:reflect(0), 0)
  draw.scale(self.is_mirrored and -1 or 1, 1)
  for _, box in ipairs(self.roots) do
    self:draw_box(box)
  end
  draw.pop()
end

return View

---Moves the focus among a view's controls, and hands them what the player asks.
local maths = require "std.lib.maths"
local paint = require "std.ui.paint"

local navigation = {}

-- In ticks. A choice such as full screen moves the window under a mouse that is lying still.
local SETTLING = 30

local AXES = {
  up = { sign = -1, start = "y", size = "height", side = "x", breadth = "width" },
  down = { sign = 1, start = "y", size = "height", side = "x", breadth = "width" },
  left = { sign = -1, start = "x", size = "width", side = "y", breadth = "height" },
  right = { sign = 1, start = "x", size = "width", side = "y", breadth = "height" },
}
local WHEEL = { wheel_up = -1, wheel_down = 1 }

---Scrolls whatever holds a box until it shows.
---@param box Box
function navigation.reveal(box)
  local y, holder = box.y, box.parent
  while holder do
    local window = holder.window
    if window then
      local below = y + box.height - window.y - window.height
      local shift = math.min(math.max(below, 0), y - window.y)
      holder.widget.scroll, y = holder.scroll + shift, y - shift
    end
    holder = holder.parent
  end
end

---@param view View
---@param box Box
local function give_focus(view, box)
  if box == view.focused then return end
  view.focused, view.owner.focused = box, box.widget
  view:report("moved", box, box.kind.selection and box.kind.selection(box))
end

---@param box Box
---@return Area
local function spot_of(box)
  return box.kind.cell_of and box.kind.cell_of(box, box.selected) or box
end

---How far apart two areas are across a direction; below zero if they are in line.
---@param one Area
---@param other Area
---@param axis table
---@return number
local function gap_beside(one, other, axis)
  local side, breadth = axis.side, axis.breadth
  return math.max(one[side] - other[side] - other[breadth], other[side] - one[side] - one[breadth])
end

---The nearest control in a direction, and the one to wrap round to. Those in line come first.
---@param view View
---@param from Box
---@param direction Intent
---@return Box? nearest
---@return Box? wrapped
local function neighbours(view, from, direction)
  local axis, spot = AXES[direction], spot_of(from)
  local best, scores = {}, { math.huge, math.huge }
  for _, box in ipairs(view.controls) do
    local low, high = box[axis.start], box[axis.start] + box[axis.size]
    local ahead = axis.sign > 0 and low - from[axis.start] - from[axis.size]
      or from[axis.start] - high
    local aside = math.max(gap_beside(box, spot, axis), 0)
    local in_line = gap_beside(box, from, axis) < 0
    local group, score = ahead >= 0 and 1 or 2, ahead + aside / 100 + (in_line and 0 or 1e6)
    if (in_line or group == 1) and score < scores[group] then
      best[group], scores[group] = box, score
    end
  end
  return best[1], best[2]
end

---Scrolls the first panel that can go that way, so that text with no control beside it is reached.
---@param view View
---@param step integer
---@return boolean
local function scroll_panel(view, step)
  for _, box in ipairs(view.boxes) do
    if box.window and box.kind.scroll(box, view, step) then return true end
  end
  return false
end

---@param view View
---@param direction Intent
local function move(view, direction)
  local from, nearest, wrapped = view.focused, nil, nil
  if from then nearest, wrapped = neighbours(view, from, direction) end
  local axis = AXES[direction]
  if not nearest and axis.start == "y" and scroll_panel(view, axis.sign) then return end
  local target = nearest or wrapped
  if not (from and target) then return end
  local selected = target.selected
  if target.kind.enter then target.kind.enter(target, direction, spot_of(from)) end
  if target == from and target.selected ~= selected then
    view:report("moved", target, target.kind.selection(target))
  end
  give_focus(view, target)
  navigation.reveal(target)
end

---@param view View
local function move_to_next(view)
  for index, box in ipairs(view.controls) do
    if box == view.focused then
      give_focus(view, view.controls[index % #view.controls + 1])
      return navigation.reveal(view.focused)
    end
  end
end

---@param view View
---@param x number
---@param y number
---@return boolean found
local function grab_scroll_bar(view, x, y)
  for index, box in ipairs(view.boxes) do
    if box.bar and paint.contains(box.bar, x, y) then
      view.owner.dragged = index
      box.kind.drag(box, view, x, y)
      return true
    end
  end
  return false
end

---@param view View
---@param x number
---@param y number
---@param clicked boolean
local function point(view, x, y, clicked)
  if clicked and grab_scroll_bar(view, x, y) then return end
  local box, owner = view:box_at(x, y), view.owner
  owner.hovering = maths.contains(view.controls, box) or nil
  if not (box and owner.hovering) then
    if clicked and not view.focused and owner.modal ~= false then view:report("chosen") end
    return
  end
  -- A nudge of the mouse must not take the focus from someone who is typing.
  if clicked or not view.focused.kind.type then give_focus(view, box) end
  if not box.kind.point then
    if clicked then box.kind.respond(box, view, "confirm") end
  elseif box.kind.point(box, view, x, y, clicked) then
    box.kind.drag(box, view, x, y)
    for index, other in ipairs(view.boxes) do
      if other == box then owner.dragged = index end
    end
  end
end

---Scrolls what is under the pointer, or else what has the focus.
---@param view View
---@param box? Box
---@param step integer
local function turn_wheel(view, box, step)
  if not box and view.owner.modal == false then return end
  while box do
    if box.kind.scroll and box.kind.scroll(box, view, step) then return end
    box = box.parent
  end
  local focused = view.focused
  if focused and focused.kind.scroll and focused.kind.scroll(focused, view, step) then return end
  scroll_panel(view, step)
end

---@param view View
---@param intent? Intent
local function read_mouse(view, intent)
  local owner, x, y = view.owner, input.mouse()
  local settled = not owner.chosen_at or world.tick() - owner.chosen_at > SETTLING
  local moved = owner.mouse_x and (x ~= owner.mouse_x or y ~= owner.mouse_y)
  owner.mouse_x, owner.mouse_y = x, y
  x, y = view:reflect(x / view.scale), y / view.scale
  local dragged = input.down("click") and view.boxes[owner.dragged]
  if not dragged then owner.dragged = nil end
  if WHEEL[intent] then
    turn_wheel(view:arrange(), view:box_at(x, y), WHEEL[intent])
  elseif dragged and moved then
    view:arrange()
    if dragged.bar or dragged.kind.bound == "value" then dragged.kind.drag(dragged, view, x, y) end
  elseif intent == "click" or moved and settled and (owner.player or 0) <= 1 then
    point(view:arrange(), x, y, intent == "click")
  end
end

---The text field that takes typing now.
---@param view View
---@return Box?
local function typed_field(view)
  -- A field of someone with only a pad must not take the keys from those who play on.
  local player = view.owner.player
  if player > 1 and #input.bindings(view.theme.up, "key", player) == 0 then return end
  if view.focused and view.focused.kind.type then return view.focused end
  for _, box in ipairs(view.controls) do
    if box.widget.listens then return box end
  end
end

---@param view View
---@return Intent? intent Left or right, which come as edits during typing, for another control.
local function read_typing(view)
  local field = typed_field(view)
  if not field then return end
  if field.kind.type(field, view:arrange()) then return give_focus(view, field) end
  return AXES[input.edit()] and input.edit() --[[@as Intent]]
end

---Works a view for one tick.
---@param view View
---@param intent? Intent
function navigation.respond(view, intent)
  read_mouse(view, intent)
  if view.owner.modal == false then return end
  intent = view:reflect_side(read_typing(view) or intent)
  if not intent then return end
  if intent == "back" then return view:report("back") end
  if intent == "next" then return move_to_next(view:arrange()) end
  if intent ~= "confirm" and not AXES[intent] then return end
  local box = view:arrange().focused
  if box and box.kind.respond(box, view, intent) then
    local ends_typing = box.kind.ends_typing and box.kind.ends_typing(view.control)
    if ends_typing and not box.widget.closes then move_to_next(view) end
  elseif AXES[intent] then
    move(view, intent)
  elseif not box then
    view:report("chosen")
  end
end

return navigation

---Turns a tick's input into the one thing that the player asks of a menu.
local menu_input = {}

---@alias Intent "up"|"down"|"left"|"right"|"confirm"|"back"|"click"|"scroll_up"|"scroll_down"

local DIRECTIONS = { "up", "down", "left", "right" }

local MOUSE = {
  ["key:MouseLeft"] = "click",
  ["key:WheelUp"] = "scroll_up",
  ["key:WheelDown"] = "scroll_down",
}

local FIXED = {
  ["key:Up"] = "up",
  ["key:Down"] = "down",
  ["key:Left"] = "left",
  ["key:Right"] = "right",
  ["key:Return"] = "confirm",
  ["key:Escape"] = "back",
  ["key:MouseRight"] = "back",
  ["button:dpup"] = "up",
  ["button:dpdown"] = "down",
  ["button:dpleft"] = "left",
  ["button:dpright"] = "right",
  ["button:a"] = "confirm",
  ["button:b"] = "back",
}

-- In ticks: a direction that is held repeats.
local REPEAT_DELAY, REPEAT_INTERVAL = 24, 6

---@param actions string[]
---@return boolean
local function any_pressed(actions)
  for _, action in ipairs(actions) do
    if input.pressed(action) then return true end
  end
  return false
end

---What was pressed in this tick. A fixed control outranks any action that it is bound to.
---@param menu Menu
---@return Intent?
function menu_input.pressed(menu)
  local control = input.control()
  local fixed = MOUSE[control] or menu.fixed_controls and FIXED[control]
  if fixed then return fixed end
  if any_pressed(menu.confirm) then return "confirm" end
  if any_pressed(menu.back) or (menu.toggle and input.pressed(menu.toggle)) then return "back" end
  for _, direction in ipairs(DIRECTIONS) do
    if input.pressed(menu[direction]) then return direction end
  end
end

---The same, but a direction that is held repeats. Call it once in a tick.
---@param menu Menu
---@return Intent?
function menu_input.read(menu)
  local intent, holding = menu_input.pressed(menu), false
  if intent then menu.held, menu.repeating = 0, nil end
  for _, direction in ipairs(DIRECTIONS) do
    holding = holding or input.down(menu[direction])
    if intent == direction then menu.repeating = direction end
  end
  menu.held = holding and menu.held + 1 or 0
  local repeats = menu.held >= REPEAT_DELAY and menu.held % REPEAT_INTERVAL == 0
  return intent or repeats and menu.repeating or nil
end

return menu_input

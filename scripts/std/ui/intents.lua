---Turns a tick's input into the one thing that the player asks of an interface.
local intents = {}

---@alias Intent "up"|"down"|"left"|"right"|"next"|"confirm"|"back"|"click"|"wheel_up"|"wheel_down"

local DIRECTIONS = { "up", "down", "left", "right" }

local MOUSE = {
  ["key:MouseLeft"] = "click",
  ["key:WheelUp"] = "wheel_up",
  ["key:WheelDown"] = "wheel_down",
}

local FIXED = {
  ["key:Up"] = "up",
  ["key:Down"] = "down",
  ["key:Left"] = "left",
  ["key:Right"] = "right",
  ["key:Tab"] = "next",
  ["key:Return"] = "confirm",
  ["key:KeypadEnter"] = "confirm",
  ["key:Escape"] = "back",
  ["key:MouseRight"] = "back",
  ["button:dpup"] = "up",
  ["button:dpdown"] = "down",
  ["button:dpleft"] = "left",
  ["button:dpright"] = "right",
  ["button:a"] = "confirm",
  ["button:b"] = "back",
}

---@param owner WidgetOwner
---@return integer?
local function player_of(owner) return owner.player ~= 0 and owner.player or nil end

---@param actions string[]
---@param only? integer
---@return integer? player Who pressed one of them.
local function presser(actions, only)
  for _, action in ipairs(actions) do
    for _, player in ipairs(input.pressed(action, only) and input.players() or {}) do
      if input.pressed(action, only or player) then return only or player end
    end
  end
end

---@param owner WidgetOwner
---@param theme Theme
---@return Intent?
---@return integer? player
local function by_action(owner, theme)
  local only = player_of(owner)
  local player = presser(theme.confirm, only)
  if player then return "confirm", player end
  player = presser(theme.back, only) or presser({ owner.toggle }, only)
  if player then return "back", player end
  for _, direction in ipairs(DIRECTIONS) do
    player = presser({ theme[direction] }, only)
    if player then return direction, player end
  end
end

---@param owner WidgetOwner
---@return string? control This tick's, unless it is another player's.
---@return integer? player
local function own_control(owner)
  local control, player = input.control()
  player = player or 1
  if control and player == (player_of(owner) or player) then return control, player end
end

---What was pressed in this tick. A fixed control outranks any action that it is bound to.
---@param owner WidgetOwner
---@param theme Theme
---@return Intent?
---@return integer? player
function intents.pressed(owner, theme)
  local control, player = own_control(owner)
  local fixed = MOUSE[control] or owner.fixed_controls ~= false and FIXED[control]
  if fixed then return fixed, player end
  return by_action(owner, theme)
end

---The same, but a direction that is held repeats. Call it once in a tick.
---@param owner WidgetOwner
---@param theme Theme
---@return Intent?
---@return integer? player
---@return string? control
function intents.read(owner, theme)
  local intent, player = intents.pressed(owner, theme)
  local control = own_control(owner)
  -- Controls come one a tick, so when two players press at once, one's follows its own action.
  local is_echo = control and owner.awaits_control and not by_action(owner, theme)
  if control or not input.control() then owner.awaits_control = nil end
  if is_echo then return end
  if intent then
    owner.awaits_control = input.control() and not control or nil
    owner.repeating = intent ~= "confirm" and intent ~= "back" and theme[intent] and intent or nil
    return intent, player, control
  end
  if owner.repeating and input.repeated(theme[owner.repeating], player_of(owner)) then
    return owner.repeating, player_of(owner)
  end
end

return intents

---@meta

---Reads the player's actions, which `game.xml` declares, and changes the controls bound to them.
---A control is written `"key:Space"`, `"key:MouseLeft"` or `"button:a"`.
---@class input
input = {}

---Whether an action is held.
---@param action string
---@return boolean
function input.down(action) end

---Whether an action went down in this tick.
---@param action string
---@return boolean
function input.pressed(action) end

---Whether an action came up in this tick.
---@param action string
---@return boolean
function input.released(action) end

---How far an action is held: 0 or 1 for a key, and anything between for a stick or trigger.
---@param action string
---@return number
function input.strength(action) end

---From -1 to 1, as in `input.axis("left", "right")`.
---@param negative string
---@param positive string
---@return number
function input.axis(negative, positive) end

---The pointer's place on the screen, in the game's pixels: 0, 0 until the player moves or clicks
---it. See also `camera.to_world`.
---@return integer x
---@return integer y
function input.mouse() end

---Whether the player left the window for another in this tick, so that the game may pause.
---@return boolean
function input.focus_lost() end

---The names of the game's actions, in the order of their declaration.
---@return string[]
function input.actions() end

---The controls that are bound to an action.
---@param action string
---@param device? "key"|"button" Only those of the keyboard and mouse, or of the gamepad.
---@return string[]
function input.bindings(action, device) end

---The control that went down in this tick, bound or not. Others that did so follow, one a tick.
---@return string?
function input.control() end

---A control's name for players, such as "Left Shift" or "D-pad up". From the first tick on, a key
---goes by its letter on the player's keyboard.
---@param control string
---@return string
function input.label(control) end

---Binds a control to an action in place of the action's other controls on that device, or binds
---exactly the controls of a list. Kept for later runs. A control may serve several actions.
---@param action string
---@param controls string|string[]
function input.rebind(action, controls) end

---Gives an action, or every action, the controls that `game.xml` names.
---@param action? string
function input.reset(action) end

---What the player last pressed, for choosing prompts. Only in `draw` and `draw_ui`.
---@return "key"|"button"
function input.device() end

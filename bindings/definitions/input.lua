---@meta

---Reads the players' actions, which `game.xml` declares, and changes the controls bound to them.
---A control is written `"key:Space"`, `"key:MouseLeft"` or `"button:a"`.
---@class input
input = {}

---Whether an action is held.
---@param action string
---@param player? integer From 1 to 4; anyone, if left out.
---@return boolean
function input.down(action, player) end

---Whether an action went down in this tick.
---@param action string
---@param player? integer From 1 to 4; anyone, if left out.
---@return boolean
function input.pressed(action, player) end

---Whether an action came up in this tick.
---@param action string
---@param player? integer From 1 to 4; anyone, if left out.
---@return boolean
function input.released(action, player) end

---Whether an action went down in this tick, or repeats: after a third of a second of being held,
---twelve times a second.
---@param action string
---@param player? integer From 1 to 4; anyone, if left out.
---@return boolean
function input.repeated(action, player) end

---How far an action is held: 0 or 1 for a key, and anything between for a stick or trigger.
---@param action string
---@param player? integer From 1 to 4; anyone, if left out.
---@return number
function input.strength(action, player) end

---From -1 to 1, as in `input.axis("left", "right")`.
---@param negative string
---@param positive string
---@param player? integer From 1 to 4; anyone, if left out.
---@return number
function input.axis(negative, positive, player) end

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
---@param player? integer The first, if left out.
---@return string[]
function input.bindings(action, device, player) end

---The control that went down in this tick, bound or not. Others that did so follow, one a tick.
---@return string? control
---@return integer? player Whose it is, in a game for several.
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
---@param player? integer The first, if left out.
function input.rebind(action, controls, player) end

---Gives an action, or every action, the controls that `game.xml` names.
---@param action? string
---@param player? integer Everyone, if left out.
function input.reset(action, player) end

---What the player last pressed, for choosing prompts. Only in `draw` and `draw_ui`.
---@param player? integer From 1 to 4; anyone, if left out.
---@return "key"|"button"
function input.device(player) end

---Shakes the gamepad that a player is using, in place of any earlier rumble.
---@param strength number From 0 to 1.
---@param seconds number At most 60.
---@param player? integer Everyone, if left out.
function input.rumble(strength, seconds, player) end

---Chooses the mouse's pointer, or hides it. Saves keep it.
---@param shape "arrow"|"hand"|"text"|"crosshair"|"none"
function input.cursor(shape) end

---Keeps the pointer inside the window while that is the active one, or lets it go. Saves keep it.
---@param confined boolean
function input.confine_cursor(confined) end

---The numbers of those who are playing, in order. The first player always is.
---@return integer[]
function input.players() end

---Whether a player joined in this tick.
---@param player? integer From 1 to 4; anyone, if left out.
---@return boolean
function input.joined(player) end

---Whether a player left in this tick.
---@param player? integer From 1 to 4; anyone, if left out.
---@return boolean
function input.left(player) end

---Makes a player who joined leave in the next tick. Their pad and keys go back to the first.
---@param player integer
function input.dismiss(player) end

---The characters that were typed or pasted for this tick, or "". Typing is heard only after a tick
---that called this or `input.start_text`.
---@return string
function input.text() end

---The editing key of this tick, which repeats as the system's keys do. A tick has that or text.
---@return "backspace"|"delete"|"left"|"right"|"home"|"end"|nil
function input.edit() end

---Call it in each tick in which a text field has the focus. Keys that type or edit then work no
---action, and an input method shows its candidates by this box, which is the caret's on the screen.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function input.start_text(x, y, width, height) end

---What an input method is still composing, to be shown at the caret; "" if nothing.
---@return string text
---@return integer caret How many of its characters are before its own caret.
function input.composition() end

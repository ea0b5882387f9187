---@meta

---The game's screen. Scripts never see the window's real size: the picture is scaled to fit it.
---@class window
window = {}

---The size of the screen in the game's pixels, as `game.xml` gives it.
---@return integer width
---@return integer height
function window.size() end

---Whether the player has chosen full screen.
---@return boolean
function window.fullscreen() end

---Enters or leaves full screen, and keeps the choice for later runs.
---@param fullscreen boolean
function window.set_fullscreen(fullscreen) end

---@meta

---The part of the world that is on the screen. Move it in the `late` phase, after what it follows.
---@class camera
camera = {}

---The centre of the view.
---@return number x
---@return number y
function camera.position() end

---Moves the centre of the view. Frames between this tick and the last glide there.
---@param x number
---@param y number
function camera.set_position(x, y) end

---Moves the centre of the view with no glide, as after a teleport.
---@param x number
---@param y number
function camera.cut(x, y) end

---How many screen pixels one of the world's takes.
---@return number
function camera.zoom() end

---Sets the zoom.
---@param zoom number From 0.05 to 64.
function camera.set_zoom(zoom) end

---Shakes the picture, dying away. It never weakens a stronger shake, and moves nothing in the game.
---@param pixels number
---@param seconds? number The default is 0.3.
function camera.shake(pixels, seconds) end

---The edges of the view, in the world.
---@return number left
---@return number top
---@return number right
---@return number bottom
function camera.view() end

---The edges of the level's tiles, for keeping the view inside; nil for a level with none.
---@return number? left
---@return number? top
---@return number? right
---@return number? bottom
function camera.bounds() end

---Where a point of the screen is in the world, as in `camera.to_world(input.mouse())`.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_world(x, y) end

---Where a point of the world is on the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_screen(x, y) end

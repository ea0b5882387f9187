-- The window of the workloads that draw, and their art.
local art = dofile "tests/bench/art.lua"

local screen = {}

love.window.setMode(1280, 720, { vsync = 0 })

local function file_of(name) return love.filesystem.newFileData(art.read(art[name]), art[name]) end

function screen.image(name) return love.graphics.newImage(file_of(name)) end
function screen.font(size) return love.graphics.newFont(file_of("FONT"), size) end

--- The frames of a sheet, from 1.
function screen.frames(image, width, height)
  local frames = {}
  for y = 0, image:getHeight() - height, height do
    for x = 0, image:getWidth() - width, width do
      frames[#frames + 1] = love.graphics.newQuad(x, y, width, height, image:getDimensions())
    end
  end
  return frames
end

--- Makes a workload's step from a function that updates and draws.
function screen.step(frame)
  local tick = 0
  return function(dt)
    tick = tick + 1
    love.event.pump()
    love.graphics.origin()
    love.graphics.clear()
    frame(dt, tick)
    love.graphics.present()
  end
end

return screen

-- Pictures, and a game in a real window that a test looks at, types into and clicks on.
local harness = require "harness"

local screen = {}

local function checked(words, options)
  local result = harness.exec(words, options)
  assert(result.status == 0, result.err)
  return result.out
end

local Picture = {}
Picture.__index = Picture

local function parse_picture(bytes)
  local width, height, start = bytes:match("^P6%s(%d+)%s(%d+)%s255%s()")
  local picture = { width = tonumber(width), height = tonumber(height), rgb = bytes:sub(start) }
  return setmetatable(picture, Picture)
end

--- Reads an image file. Further arguments are ImageMagick's, and change it first.
function screen.picture(path, ...)
  local words = { "convert", path, ... }
  table.move({ "-depth", 8, "ppm:-" }, 1, 3, #words + 1, words)
  return parse_picture(checked(words))
end

--- A pixel, as "rrggbb".
function Picture:at(x, y)
  local index = 3 * (y * self.width + x) + 1
  return ("%02x%02x%02x"):format(self.rgb:byte(index, index + 2))
end

--- The first pixel of this colour, row by row: x and y, or nil.
function Picture:find(color)
  local bytes = color:gsub("%x%x", function(digits) return string.char(tonumber(digits, 16)) end)
  local index = self.rgb:find(bytes, 1, true)
  while index and index % 3 ~= 1 do index = self.rgb:find(bytes, index + 1, true) end
  if index then return index // 3 % self.width, index // 3 // self.width end
end

--- The most that any channel differs from the other picture's.
function Picture:difference(other)
  assert(#self.rgb == #other.rgb, "the sizes differ")
  local most = 0
  for i = 1, self.rgb == other.rgb and 0 or #self.rgb do
    most = math.max(most, math.abs(self.rgb:byte(i) - other.rgb:byte(i)))
  end
  return most
end

local Window = {}
Window.__index = Window

--- Starts troupe on an X server of its own, in a 1280x720 window at 0,0. `window.game` is the
--- process. Keep it in a <close> variable.
function screen.play(arguments, env, screen_size)
  local window = setmetatable({ display = harness.display(screen_size), env = env or {} }, Window)
  window.env.DISPLAY = window.display.env.DISPLAY
  window.game = harness.start(arguments, { env = window.env })
  window.game:wait_until("world.tick() > 1", true)
  window:xdotool("mousemove", 640, 360)
  window.id = window:xdotool("search", "--onlyvisible", "--class", "troupe"):match("%d+")
  window:resize(1280, 720)
  window:xdotool("windowfocus", "--sync", window.id)
  return window
end

function Window:__close()
  self.game:stop()
  self.display:stop()
end

function Window:xdotool(...)
  return checked({ "xdotool", ... }, { env = self.env })
end

--- Returns once the game has taken in all that was done so far, and has drawn a frame since.
function Window:settle()
  for _ = 1, 3 do self.game:ask("1") end
end

function Window:resize(width, height)
  self:xdotool("windowmove", self.id, 0, 0, "windowsize", "--sync", self.id, width, height)
  self:settle()
end

function Window:key(...)
  self:xdotool("key", ...)
  self:settle()
end

function Window:type(text)
  self:xdotool("type", "--", text)
  self:settle()
end

function Window:click(x, y)
  self:xdotool("mousemove", x, y, "click", 1)
  self:settle()
end

--- The place and size of one of the editor's controls, once it shows.
function Window:box_of(name)
  local x, y, width, height = harness.wait_until(function()
    return self.game:ask(("table.concat({ edit.locate(%q) }, ' ')"):format(name)):match("^%S+ .*")
  end, function() return "a control called " .. name end):match("(%S+) (%S+) (%S+) (%S+)")
  return tonumber(x), tonumber(y), tonumber(width), tonumber(height)
end

--- The middle of a control, or a point that far across it and down it, from 0 to 1.
function Window:locate(name, across, down)
  local x, y, width, height = self:box_of(name)
  return math.floor(x + width * (across or 0.5)), math.floor(y + height * (down or 0.5))
end

function Window:press(name)
  self:click(self:locate(name))
end

function Window:drag(x, y, to_x, to_y)
  self:xdotool("mousemove", x, y, "mousedown", 1)
  self:settle()
  self:xdotool("mousemove", to_x, to_y)
  self:settle()
  self:xdotool("mouseup", 1)
  self:settle()
end

function Window:picture()
  return parse_picture(checked({ "import", "-silent", "-window", self.id, "-depth", 8, "ppm:-" },
    { env = self.env }))
end

--- Waits until `check` is true of what the window shows.
function Window:wait_to_see(what, check)
  harness.wait_until(function() return check(self:picture()) end, function() return what end)
end

return screen

local Canvas = require "art.lib.canvas"

---Encodes pictures and sounds into a game's assets. The same sources give the same bytes.
local output = { folder = "assets/" }

local SHEET_COLUMNS = 8
local ATLAS = '{\n  "frames": {\n%s\n  },\n  "meta": { "image": "%s.png" }\n}\n'
local ATLAS_FRAME = '    "%s": { "frame": { "x": %d, "y": 0, "w": %d, "h": %d } }'

---@param command string Reads the bytes, and has %s where the file's path goes.
---@param name string
---@param bytes string[]
local function encode(command, name, bytes)
  local path = output.folder .. name
  assert(os.execute("mkdir -p " .. path:match("^(.*)/")))
  local pipe = assert(io.popen(command:format(path), "w"))
  pipe:write(table.concat(bytes))
  assert(pipe:close(), "could not write " .. path)
end

---@param name string
---@param canvas art.Canvas
function output.image(name, canvas)
  local bytes = {}
  for index = 0, canvas.width * canvas.height - 1 do
    bytes[index + 1] = string.pack(">I4", canvas.pixels[index] or 0)
  end
  local size = canvas.width .. "x" .. canvas.height
  encode("convert -size " .. size .. " -depth 8 rgba:- -strip %s", name .. ".png", bytes)
end

---Lays frames out in rows, and puts their size in the file's name.
---@param name string
---@param frames art.Canvas[]
function output.sheet(name, frames)
  local width, height = frames[1].width, frames[1].height
  local columns = math.min(#frames, SHEET_COLUMNS)
  local sheet = Canvas.new(width * columns, height * math.ceil(#frames / columns))
  for number, frame in ipairs(frames) do
    sheet:stamp(frame, (number - 1) % columns * width, (number - 1) // columns * height)
  end
  output.image(("%s@%dx%d"):format(name, width, height), sheet)
end

---A sheet of `count` frames. `paint` gets a clear frame, its number, and an angle that goes once
---round over the whole animation.
---@param name string
---@param width integer
---@param height integer
---@param count integer
---@param paint fun(frame: art.Canvas, number: integer, phase: number)
function output.animation(name, width, height, count, paint)
  local frames = {}
  for number = 1, count do
    frames[number] = Canvas.new(width, height)
    paint(frames[number], number, (number - 1) / count * 2 * math.pi)
  end
  output.sheet(name, frames)
end

---Lays pictures of any size side by side, and names them in NAME.json.
---@param name string
---@param pictures table<string, art.Canvas>
function output.atlas(name, pictures)
  local titles, width, height = {}, 0, 0
  for title, picture in pairs(pictures) do
    table.insert(titles, title)
    width, height = width + picture.width, math.max(height, picture.height)
  end
  table.sort(titles)
  local sheet, left, frames = Canvas.new(width, height), 0, {}
  for index, title in ipairs(titles) do
    local picture = pictures[title]
    sheet:stamp(picture, left, 0)
    frames[index] = ATLAS_FRAME:format(title, left, picture.width, picture.height)
    left = left + picture.width
  end
  output.image(name, sheet)
  local json = ATLAS:format(table.concat(frames, ",\n"), name:match("[^/]*$"))
  encode("cat > %s", name .. ".json", { json })
end

---@param name string Ends in .wav or .ogg.
---@param samples number[] Mono, from -1 to 1.
---@param rate integer
function output.sound(name, samples, rate)
  local bytes = {}
  for index, sample in ipairs(samples) do
    bytes[index] = string.pack("<i2", math.floor(math.max(-1, math.min(1, sample)) * 32767))
  end
  if name:match("%.ogg$") then
    encode("oggenc -Q -r -C 1 -R " .. rate .. " -q 1 --serial 1 -o %s -", name, bytes)
  else
    encode("sox -D -t s16 -L -c 1 -r " .. rate .. " - %s", name, bytes)
  end
end

return output

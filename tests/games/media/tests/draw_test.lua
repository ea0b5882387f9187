test("text measures the same as the built-in font is drawn", function(t)
  t:equal({ draw.measure("") }, { 0, 11 })
  t:equal({ draw.measure("Hi") }, { 7, 11 })
  t:equal({ draw.measure("Hi\nHH", { scale = 2 }) }, { 22, 44 })
  t:equal({ draw.measure(100) }, { draw.measure("999") })
end)

test("accented letters are as wide as plain ones, in UTF-8 or Latin-1", function(t)
  t:equal(draw.measure("Été"), draw.measure("Ete"))
  t:equal(draw.measure("\xc9t\xe9"), draw.measure("Ete"))
end)

test("text wraps between words, and inside a word that is too long", function(t)
  t:equal({ draw.measure("HH HH   HH", { wrap = 30 }) }, { 27, 22 })
  t:equal({ draw.measure("HHHHH", { wrap = 11 }) }, { 11, 33 })
  t:equal({ draw.measure("HH", { wrap = 1 }) }, { 5, 22 })
end)

test("an image's size and frames are known without a window", function(t)
  t:equal({ draw.image_size("flag") }, { 8, 8, 2 })
end)

test("mistakes in drawing are named", function(t)
  t:raises("draw or draw_ui", function() draw.rect(0, 0, 1, 1) end)
  t:raises("did you mean 'align'", function() draw.measure("a", { allign = "left" }) end)
  t:raises("did you mean 'center'", function() draw.measure("a", { align = "centre" }) end)
  t:raises("'scale' must be a number", function() draw.measure("a", { scale = "big" }) end)
  t:raises("no font 'absent'", function() draw.measure("a", { font = "absent" }) end)
  t:raises("not a TrueType", function() draw.measure("a", { font = "dot.png" }) end)
end)

local EXTREMES = { 0, 1, -1, 0.5, 1e-9, 7, 160, 999, -999, 1e9, -1e9 }

local function extreme(limit)
  return math.max(-limit, math.min(limit, EXTREMES[math.random(#EXTREMES)]))
end

local Scribbler = component "Scribbler" {}
local scribbles = 0

function Scribbler.draw()
  local n = {}
  for i = 1, 8 do n[i] = extreme(1e9) end
  if math.random(4) == 1 then draw.clip(table.unpack(n, 5, 8)) end
  draw.rect(table.unpack(n, 1, math.random(4, 5)))
  draw.circle(table.unpack(n, 1, math.random(3, 4)))
  draw.line(table.unpack(n, 1, 5))
  draw.polygon(n, math.random(2) == 1 and extreme(1e9) or nil)
  draw.image("flag", n[1], n[2], { scale = extreme(1e4), scale_x = extreme(1e4), angle = n[3] })
  draw.text("a\tb\r\n\xff\xf0\x9f é", n[1], n[2],
    { scale = math.abs(extreme(1e4)), wrap = math.abs(n[3]), align = "right" })
  scribbles = scribbles + 1
end

test("anything of any size can be drawn anywhere, at any zoom", function(t)
  for _ = 1, 150 do
    local actor = world.spawn("Flag", extreme(1e9), extreme(1e9), {
      Position = { angle = extreme(1e9) },
      Render = { scale_x = extreme(1000), scale_y = extreme(1000), offset_x = extreme(1e9),
        parallax_x = extreme(1000),
        repeat_x = math.random(2) == 1, repeat_y = math.random(2) == 1 },
    })
    actor:add("Scribbler")
    camera.cut(extreme(1e9), extreme(1e9))
    camera.set_zoom(({ 0.05, 1, 1, 64 })[math.random(4)])
    t:draw()
    actor:destroy()
  end
  t:equal(scribbles, 150)
end)

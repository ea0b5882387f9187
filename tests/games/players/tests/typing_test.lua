local function field() return world.spawn("Field"):get("Field") end

test("characters and editing keys keep their order", function(t)
  local typed = field()
  t:type("Zoëx\b 日本\b")
  t:edit("home")
  t:equal(typed.text, "Zoë 日<home>")
  t:step()
  t:equal(typed.text, "Zoë 日<home>")
end)

test("a long text comes whole, in whole characters, without control characters", function(t)
  local typed = field()
  t:type(("語é"):rep(200) .. "\1\27\127\u{85}\xff\r\n.")
  t:equal(typed.text, ("語é"):rep(200) .. " .")
end)

test("a composition lasts until something is typed", function(t)
  t:compose("にほん")
  t:step(3)
  t:equal({ input.composition() }, { "にほん", 3 })
  t:type("日本")
  t:equal({ input.composition() }, { "", 0 })
end)

test("a held action repeats after a delay, for as long as it is held", function(t)
  local ticks = {}
  t:hold("down")
  for tick = 1, 600 do
    t:step()
    if input.repeated("down") then ticks[#ticks + 1] = tick end
  end
  t:equal({ ticks[1], ticks[2], ticks[3], #ticks }, { 1, 21, 26, 117 })
  t:release()
  t:step()
  assert(not input.repeated("down"))
end)

test("mistakes are named", function(t)
  t:raises("a player is from 1 to 4", function() input.down("jump", 0) end)
  t:raises("a player is from 1 to 3", function() t:join(4) end)
  t:raises("did you mean 'hand'", function() input.cursor("hnad") end)
end)

test("an action is pressed for one tick, then down, then released", function(t)
  local function state()
    return { input.pressed "jump", input.down "jump", input.released "jump" }
  end
  t:hold "jump"
  t:step()
  t:equal(state(), { true, true, false })
  t:step()
  t:equal(state(), { false, true, false })
  t:release "jump"
  t:step()
  t:equal(state(), { false, false, true })
  t:raises("did you mean 'jump'", function() input.down "jmup" end)
end)

test("taps in ticks that follow each other are each pressed and released", function(t)
  for tap = 1, 3 do
    t:press "jump"
    t:equal({ input.pressed "jump", input.released "jump" }, { true, tap > 1 })
  end
  t:step()
  t:equal({ input.pressed "jump", input.released "jump" }, { false, true })
end)

test("an axis is the difference of two strengths", function(t)
  t:hold "left"
  t:hold("right", 0.4)
  t:step()
  t:near(input.axis("left", "right"), -0.6, 0.01)
end)

test("rebinding replaces the controls of one device, and reset brings them back", function(t)
  local original = { "key:LeftShift", "key:MouseRight", "button:righttrigger" }
  t:equal(input.bindings "dash", original)
  input.rebind("dash", "key:c")
  t:equal(input.bindings "dash", { "key:C", "button:righttrigger" })
  input.rebind("dash", { "button:b", "button:lefty-" })
  t:equal(input.bindings("dash", "key"), {})
  t:equal(input.label(input.bindings("dash")[2]), "Stick up")
  t:raises("did you mean 'Space'", function() input.rebind("dash", "key:Spcae") end)
  input.reset()
  t:equal(input.bindings "dash", original)
end)

test("volumes stay between 0 and 1", function(t)
  audio.set_volume("music", 1.2)
  t:equal(audio.volume "music", 1)
  t:raises("did you mean 'sound'", function() audio.volume "sounds" end)
end)

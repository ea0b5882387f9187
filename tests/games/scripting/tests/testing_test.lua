test("an assertion that is miswritten fails, and does not pass by chance", function(t)
  t:raises("call it with a colon", function() t.equal({ 1 }, nil) end)
  t:raises("takes a value and what is expected", function() t:equal(world.find("nobody")) end)
end)

test("an infinity is near only itself", function(t)
  t:near(math.huge, math.huge)
  t:raises("expected -inf", function() t:near(math.huge, -math.huge) end)
end)

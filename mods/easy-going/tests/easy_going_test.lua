test("both of the player's prototypes get the patch on their parent", function(t)
  t:equal(world.spawn("Hero"):get("Health").max, 8)
  t:equal(world.spawn("TopDownHero"):get("Health").max, 8)
end)

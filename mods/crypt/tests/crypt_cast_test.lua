local HALL = [[
  <Level>
    <Tiles size="16">
      #......................#
      #......................#
      #......................#
      #......................#
      #......................#
      ########################
    </Tiles>
    <Spawn type="Hero" x="100" y="80" align="floor"/>
    %s
  </Level>]]

-- The hero, facing right, and a foe that faces him.
local function meet(t, foe, x, others)
  local spawn = ('<Spawn type="%s" name="foe" x="%d" y="80" align="floor"/>'):format(foe, x)
  t:level(HALL:format(spawn .. (others or "")))
  return world.first("player"), world.find("foe")
end

local function health(actor) return actor:get("Health").current end

local function await(t, event, actor)
  local before = #t:events(event, actor)
  t:step_until(function() return #t:events(event, actor) > before end)
end

local function act(t, action)
  t:press(action)
  t:step(20)
end

test("a knight's shield turns the cutlass", function(t)
  local _, knight = meet(t, "CryptKnight", 132)
  act(t, "attack")
  t:equal({ health(knight), #t:events("blocked", knight) }, { 3, 1 })
end)

test("a knight's shield turns a knife", function(t)
  local _, knight = meet(t, "CryptKnight", 170)
  act(t, "throw")
  t:equal({ health(knight), #t:events("blocked", knight) }, { 3, 1 })
end)

test("a knight is open after his cut, and guards again once he is hit", function(t)
  local hero, knight = meet(t, "CryptKnight", 132)
  await(t, "attack", knight)
  hero:set_position(40, 68)
  await(t, "struck", knight)
  hero:set_position(knight:position() - 30, 68)
  act(t, "attack")
  t:equal({ health(knight), health(hero) }, { 2, 5 })
  knight:send("damage", { source = hero })
  t:step()
  t:equal(health(knight), 2)
end)

test("a stomp stuns a knight, who can then be cut from behind", function(t)
  local hero, knight = meet(t, "CryptKnight", 132)
  hero:set_position(132, 30)
  await(t, "stunned", knight)
  hero:set_position(knight:position() - knight:facing() * 26, 68)
  hero:set_facing(knight:facing())
  hero:get("Mover").vy = 0
  t:step(20)
  t:equal({ health(knight), knight:get("Animation").clip }, { 3, "stunned" })
  act(t, "attack")
  t:equal(health(knight), 2)
  await(t, "attack", knight)
end)

test("a blast gets past the shield", function(t)
  local hero, knight = meet(t, "CryptKnight", 200)
  knight:send("damage", { source = hero, kind = "explosion" })
  t:step()
  t:equal(health(knight), 2)
end)

local BONES = '<Spawn type="CryptBones" x="200" y="80" align="floor"/>'

test("the necromancer raises the same bones again and again, until he dies", function(t)
  local hero, necromancer = meet(t, "CryptNecromancer", 260, BONES)
  hero:get("Health").max = 50
  for _ = 1, 2 do
    await(t, "raised")
    t:equal({ #world.tagged("crypt_risen"), #world.tagged("crypt_bones") }, { 1, 0 })
    world.first("crypt_risen"):send("kill")
  end
  await(t, "raised")
  necromancer:send("kill")
  t:step(2)
  t:equal({ #world.tagged("crypt_risen"), #world.tagged("crypt_bones") }, { 0, 1 })
end)

test("a wound breaks his chant, and he flees to the farthest haunt", function(t)
  local haunts = [[<Actor type="Near" tags="crypt_haunt" x="40" y="66"/>
    <Actor type="Far" tags="crypt_haunt" x="340" y="66"/>]]
  local hero, necromancer = meet(t, "CryptNecromancer", 260, BONES .. haunts)
  await(t, "chant")
  necromancer:send("damage", { source = hero })
  t:step(120)
  t:equal({ #t:events("raised"), (necromancer:position()) }, { 0, 340 })
end)

test("with nobody to raise, he throws bolts", function(t)
  local hero, necromancer = meet(t, "CryptNecromancer", 260)
  await(t, "hurt", hero)
  t:equal(t:events("hurt", hero)[1].source, necromancer)
end)

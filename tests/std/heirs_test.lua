local stage = require "tests.std.stage"
local activation = require "std.lib.activation"

component "Bow" { extends = "Ranged" }
component "Pike" { extends = "Melee" }
component "Stalk" { extends = "Chase" }

local Lamp = component "Lamp" { props = { active = true }, vars = { calls = {} } }
function Lamp:on_died() table.insert(self.calls, "before") end
activation.install(Lamp)
activation.install_death(Lamp)
function Lamp:on_deactivate() table.insert(self.calls, "after") end
function Lamp:refresh() table.insert(self.calls, "refresh") end

test("a mixin chains with handlers that the class defines before it and after it", function(t)
  local lamp = stage.enter(t, { stage.actor("lamp", 0, 0, "<Lamp/>") }).lamp
  lamp:send("died")
  lamp:send("deactivate")
  t:step()
  t:equal(lamp:get("Lamp").calls, { "refresh", "before", "refresh", "after" })
end)

test("an heir of Ranged is a second weapon, with its own action and ammunition", function(t)
  stage.enter(t, { stage.player(100, [[<Controller/><Ammo kinds="knives arrows" start="5"/>
    <Ranged action="attack" ammo="knives"/><Bow action="up" ammo="arrows"/>]]) })
  for _, action in ipairs { "up", "attack", "up" } do
    t:press(action)
    t:step(40)
  end
  t:equal(world.data.ammo, { knives = 4, arrows = 3 })
  t:equal({ stage.count(t, "fired"), stage.count(t, "fired_bow") }, { 3, 2 })
end)

test("a request is for the weapon that it names, or the standard one, or a lone heir", function(t)
  local cast = stage.enter(t, {
    stage.walker("both", 100, "<Ranged/><Bow/>"),
    stage.walker("named", 200, '<Ranged/><Bow/><Turret weapon="Bow" interval="0.5"/>'),
    stage.walker("lone", 300, "<Bow/>"),
  })
  cast.both:send("use_ranged")
  cast.lone:send("use_ranged")
  t:step(50)
  for name, shots in pairs { both = { 1, 0 }, named = { 1, 1 }, lone = { 1, 1 } } do
    t:equal({ #t:events("fired", cast[name]), #t:events("fired_bow", cast[name]) }, shots, name)
  end
end)

test("an heir claims control in its own name, so its parent steps aside for it", function(t)
  local cast = stage.enter(t, {
    stage.player(100, "<Health/>"),
    stage.walker("foe", 160, '<Stalk/><Melee/><Pike reach="60"/><Attacker melee="Pike"/>'),
  })
  cast.foe:send("spotted", { target = cast.player })
  t:step_until(function() return stage.count(t, "struck_pike") == 1 end)
  local claims = t:events("take_control", cast.foe)
  t:equal({ claims[1].by, claims[2].by }, { "Stalk", "Pike" })
  t:equal(cast.foe:get("Melee").overruled, { Pike = "sibling" })
end)

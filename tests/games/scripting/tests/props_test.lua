local stage = require "tests.stage"

component "Everything" {
  props = {
    speed = 60, ratio = 0.5, on = true, title = "none", words = { "a", "b" }, steps = { 1, 2 },
    lives = prop.integer { default = 3, min = 0, max = 9 },
    mode = prop.enum { "walk", "fly", default = "fly" },
    tint = prop.color "#f80",
    note = prop.string(),
    drop = prop.prototype "Coin",
    friend = prop.actor(),
    friends = prop.list { of = "actor" },
    route = prop.path(),
    extra = prop.table(),
    loot = prop.list { element = "Drop", fields = { type = prop.prototype(), count = 1 } },
  },
}

test("defaults read as they were written", function(t)
  local it = world.spawn("Plain"):add("Everything")
  t:equal({ it.speed, it.ratio, it.on, it.title, it.lives }, { 60, 0.5, true, "none", 3 })
  t:equal(math.type(it.speed), "integer")
  t:equal({ it.mode, it.tint, it.drop }, { "fly", 0xff8800ff, "Coin" })
  t:equal({ it.words, it.steps }, { { "a", "b" }, { 1, 2 } })
  t:equal({ it.route, it.extra, it.loot }, { {}, {}, {} })
  t:equal({ it.note, it.friend }, {})
end)

test("XML sets every kind, and names are ids by post_init", function(t)
  t:level [[
    <Level>
      <Actor type="Odd" name="odd">
        <Everything speed="7.5" on="false" Mode="walk" tint="#00000080" friend="door"
                    friends="door odd" route="0,0 64,-32" words="x y z">
          <Drop type="Coin"/><Drop type="Plain" count="4"/>
        </Everything>
      </Actor>
      <Spawn type="Plain" name="door"/>
    </Level>]]
  local it = world.find("odd"):get("Everything")
  t:equal({ it.speed, it.on, it.mode, it.tint }, { 7.5, false, "walk", 0x80 })
  t:equal(it.friend, world.find("door"))
  t:equal(it.friends, { world.find("door"), it.actor })
  t:equal(it.route, { { x = 0, y = 0 }, { x = 64, y = -32 } })
  t:equal(it.words, { "x", "y", "z" })
  t:equal(it.loot, { { type = "Coin", count = 1 }, { type = "Plain", count = 4 } })
end)

test("instances share nothing that they can change", function(t)
  local _, make = stage.class {
    props = { speed = 1, words = { "a" }, drop = prop.prototype "Coin" },
    vars = { bag = { inner = {} } },
  }
  local one, two = make(), make()
  one.speed, one.words[1], one.bag.inner.x, one.drop = 2, "b", 1, nil
  t:equal({ one.speed, one.drop }, { 2 })
  t:equal({ two.speed, two.words, two.bag, two.drop }, { 1, { "a" }, { inner = {} }, "Coin" })
  t:equal(make().bag, { inner = {} })
end)

test("a var keeps its metatable", function(t)
  local Vector = { __len = function() return 5 end }
  local _, make = stage.class { vars = { velocity = setmetatable({}, Vector) } }
  t:equal(#make().velocity, 5)
end)

test("overrides are checked, and are in place for init", function(t)
  local seen
  world.data.spy = function(hook, self) if hook == "init" then seen = self.label end end
  local probe = world.spawn("Probe", nil, nil, { Probe = { Label = "given" }, name = "mine" })
  t:equal({ seen, probe:name(), probe:position() }, { "given", "mine", 3, 4 })
  local function spawning(overrides)
    return function() world.spawn("Probe", 0, 0, overrides) end
  end
  t:raises("no property 'lable' (did you mean 'label'?)", spawning { Probe = { lable = "" } })
  t:raises("Probe.label must be a string", spawning { Probe = { label = 1 } })
  t:raises("Probe.label cannot be a function", spawning { Probe = { label = print } })
  t:raises("Probe has no Mover to override", spawning { Mover = {} })
  t:raises("unknown component 'Prob' (did you mean 'Probe'?)", spawning { Prob = {} })
  t:raises("must be a table", spawning { Probe = 1 })
  local loop = {}
  loop.loop = loop
  t:raises("holds itself", function() probe:add("Everything", { extra = loop }) end)
  t:raises("must be at most 9", function() probe:add("Everything", { lives = 10 }) end)
  t:equal(world.count(), 1)
end)

test("a mistaken declaration says what is wrong", function(t)
  local function declaring(def)
    return function() component "Mistake"(def) end
  end
  t:raises("no option 'prop' (did you mean 'props'?)", declaring { prop = {} })
  t:raises("unknown phase 'lat' (did you mean 'late'?)", declaring { phase = "lat" })
  t:raises("list of component names", declaring { requires = { 1 } })
  t:raises("the default of 'a' must be at least 1", declaring {
    props = { a = prop.number { default = 0, min = 1 } } })
  t:raises("the default of 'a' must be a finite", declaring { props = { a = 0 / 0 } })
  t:raises("needs choices", declaring { props = { a = prop.enum {} } })
  t:raises("did you mean 'string'", declaring { props = { a = prop.list { of = "strng" } } })
  t:raises("a call such as prop.actor()", declaring { props = { a = prop.actor } })
  t:raises("only by case or underscores", declaring { props = { ab = 1, a_b = 2 } })
  t:raises("each property needs a name", declaring { props = { 1 } })
  t:raises("no option 'mn'", function() prop.number { mn = 1 } end)
  t:raises("prop has no 'numbr' (did you mean 'number'?)", function() return prop.numbr end)
  t:raises("lacks its table", function() component "Bare".init = print end)
  t:raises("Mover is built in", function() component "Mover" {} end)
  t:raises("letters, digits and underscores", function() component "a b" {} end)
  t:raises("both a property and a var", declaring { props = { a = 1 }, vars = { a = 1 } })
  t:raises("cannot declare 'actor'", declaring { props = { actor = 1 } })
end)

test("a module runs once, and is told its name", function(t)
  local counter = require "lib.counter"
  t:equal(rawequal(counter, require "lib/counter"), true)
  t:equal({ counter.name, counter.loads() }, { "lib.counter", 1 })
  t:raises("(did you mean 'lib.counter'?)", function() require "lib.countr" end)
end)

test("pairs lists every property, also in a draw hook", function(t)
  local Class, make = stage.class { props = { speed = 2, shy = false }, vars = { hits = 0 } }
  local function fields(self)
    local found = {}
    for key, value in pairs(self) do found[key] = value end
    return found
  end
  local drawn
  function Class:draw_ui() drawn = fields(self) end
  local it = make { speed = 3 }
  local expected = { actor = it.actor, speed = 3, shy = false, hits = 0 }
  t:draw()
  t:equal(drawn, expected)
  t:equal(fields(it), expected)
end)

test("next lists the properties that an instance has not changed, too", function(t)
  local Class = component "Listed" { props = { speed = 1, shy = false } }
  local function keys(self)
    local found = {}
    for key in next, self do found[#found + 1] = key end
    return found
  end
  local drawn
  function Class:draw_ui() drawn = keys(self) end
  t:level '<Level><Actor type="One"><Listed/></Actor></Level>'
  t:draw()
  t:equal(drawn, { "actor", "shy", "speed" })
  t:equal(keys(world.with("Listed")[1]:get("Listed")), drawn)
end)

-- What follows the language besides the words: the direction of interfaces, and canvases.
local harness = require "harness"

local HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'

local TESTS = [[
local screen, ui = require "std.ui.testing", require "std.lib.ui"

local function press(t, key)
  t:key("key:" .. key)
  t:step(2)
end

test("rows run from the right, and the keys and the mouse follow", function(t)
  locale.set("he")
  local chosen
  local function button(name)
    return ui.Button { name = name, text = name, event = function() chosen = name end }
  end
  ui.open(ui.Panel { name = "panel", x = 0,
    ui.Row { button("first"), button("second"), button("third") },
    ui.Slider { name = "level", step = 1, max = 5 } })
  t:step(2)
  assert(screen.area("panel") < 20, "the whole stays where it was put")
  assert(screen.area("first") > screen.area("second"))
  press(t, "Left")
  press(t, "Return")
  t:equal(chosen, "second")
  local left, top = screen.area("first")
  t:mouse(left + 2, top + 2)
  press(t, "MouseLeft")
  t:equal(chosen, "first")
  press(t, "Down")
  press(t, "Left")
  t:equal(screen.find("level").value, 1)
  t:draw()
end)

test("a theme can keep a board as it is", function(t)
  locale.set("he")
  world.spawn("Board")
  t:step(2)
  assert(screen.area("a") < screen.area("b"))
end)
]]

local function game()
  return harness.folder {
    ["game.xml"] = '<Game id="tongues"><Global type="Card"/></Game>',
    ["assets/locale/he.po"] = HEADER .. '\nmsgid "red"\nmsgstr "blue"\n',
    ["actors/all.xml"] = [[<Actors><Actor type="Card"><Card/></Actor>
      <Actor type="Board"><Theme mirrors="false"/>
        <Interface><Row><Button name="a"/><Button name="b"/></Row></Interface></Actor></Actors>]],
    ["scripts/card.lua"] = [[local Card = component "Card" {}
      function Card:update() if world.tick() == 3 then locale.set("he") end end
      function Card:draw_ui()
        draw.canvas("card", 8, 8, function() print(tr "red") end, { version = 1 })
      end]],
    ["tests/mirror_test.lua"] = TESTS,
  }
end

describe("a right-to-left language", function()
  it("mirrors interfaces", function()
    local result = harness.troupe { "test", game() }
    assert.matches("2 passed, 0 failed", result.out .. result.err, 1, true)
  end)
end)

describe("a change of language", function()
  it("has canvases drawn again", function()
    local folder = game()
    harness.write(folder .. "/tests/mirror_test.lua", [[test("it", function(t)
      t:start()
      locale.set("en")
      for _ = 1, 6 do t:draw() t:step() end
    end)]])
    assert.matches("^red\nblue\n[^rb]", harness.troupe({ "test", folder }).out)
  end)
end)

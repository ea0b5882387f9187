local hands = require "tests.hands"
local screen = require "std.ui.testing"
local ui = require "std.lib.ui"

local function area(name) return { screen.area(name) } end

test("rows and columns share their room out", function(t)
  ui.open(ui.Panel {
    name = "panel", x = 0, y = 1, width = 216, height = 100,
    ui.Row {
      ui.Text { name = "fixed", width = 40, height = 10 },
      ui.Text { name = "rest", grow = true },
    },
    ui.Column { name = "middle", grow = true, align = "center",
      ui.Bar { name = "half", width = 0.5 } },
  })
  t:step()
  t:equal(area("panel"), { 4, 112, 216, 100 })
  t:equal(area("fixed"), { 12, 120, 40, 10 })
  t:equal(area("rest"), { 56, 120, 156, 10 })
  t:equal(area("middle"), { 12, 134, 200, 70 })
  t:equal(area("half"), { 62, 134, 100, 8 })
end)

test("a panel too tall for the screen scrolls to the focus, and then to its end", function(t)
  local panel = ui.Panel {}
  for index = 1, 30 do
    panel:add(ui.Button { name = "b" .. index, text = "Button" })
  end
  panel:add(ui.Text { name = "end", text = ("Words\n"):rep(5) })
  local function shows(name)
    local _, top, _, height = screen.area(name)
    return top >= 0 and top + height <= 216
  end
  ui.open(panel)
  t:step()
  hands.keys(t, ("Down "):rep(29))
  t:equal({ shows("b1"), shows("b30"), shows("end") }, { false, true, false })
  hands.keys(t, ("Down "):rep(5))
  t:draw()
  assert(shows("end"))
  panel:clear()
  t:equal(screen.find("b1"), nil)
end)

test("a game's theme lies under an actor's own", function(t)
  world.spawn("Theme", 0, 0, { Theme = { padding = 20, scale = 2, confirm = { "bag" } } })
  local interface = ui.open(ui.Panel { name = "panel", ui.Button { width = 10, event = "go" } })
  t:step(2)
  t:equal(area("panel")[3], 100)
  interface.actor:add("Theme", { padding = 5 })
  t:equal(area("panel")[3], 40)
  t:press("jump")
  t:press("bag")
  t:equal(#t:events("go"), 1)
end)

local LEAVES = { "Text", "Button", "Toggle", "Slider", "TextField", "List", "Grid", "Bar" }

local function random_widget(depth)
  local kind = LEAVES[math.random(#LEAVES)]
  if depth < 3 and math.random() < 0.5 then
    kind = ({ "Panel", "Row", "Column" })[math.random(3)]
  end
  local widget = ui[kind] { grow = math.random() < 0.3 }
  local props = widget:behaviour().props
  if math.random() < 0.2 then widget.width = ({ 0.3, 1, 50, 900 })[math.random(4)] end
  if math.random() < 0.1 then widget.height = ({ 0.3, 1, 5, 900 })[math.random(4)] end
  if props.text then widget.text = ("word "):rep(math.random(0, 12)) end
  if props.rows then
    widget.items, widget.rows = hands.things(math.random(0, 30)), math.random(0, 4)
  end
  for _ = 1, props.gap and math.random(0, 4) or 0 do
    widget:add(random_widget(depth + 1))
  end
  return widget
end

test("any widgets stay on the screen, and take any input", function(t)
  local controls = { "Up", "Down", "Left", "Right", "Tab", "Return", "MouseLeft", "WheelDown" }
  for _ = 1, 40 do
    local interface = ui.open(ui.Panel { name = "root", random_widget(0), random_widget(0) })
    for _ = 1, 8 do
      t:mouse(math.random(0, 383), math.random(0, 215))
      t:key("key:" .. controls[math.random(#controls)])
    end
    t:draw()
    local left, top, width, height = screen.area("root")
    assert(left >= 0 and top >= 0 and left + width <= 384 and top + height <= 216)
    interface.actor:destroy()
  end
end)

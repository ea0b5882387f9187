-- Dragging a component's properties in the view, by the handles that its schema gives it.
local harness = require "harness"
local screen = require "screen"

local SENTRY = [[
component "Sentry" {
  props = {
    sight = prop.number { default = 30, max = 70, handle = "radius" },
    beat = prop.path(),
    alarm = prop.actor(),
    zones = prop.list {
      element = "Zone",
      fields = {
        x = prop.number { handle = "ahead" },
        y = prop.number { handle = "y" },
        wide = prop.integer { default = 10, handle = "width" },
      },
    },
  },
}
]]

local ACTORS = [[
<Actors>
  <Actor type="Guard"><Sentry/></Actor>
  <Actor type="Bell" tags="bell"/>
</Actors>
]]

local LEVEL = [[
<Level>
  <Spawn type="Guard" name="gil" x="100" y="80">
    <Position facing="-1"/><Sentry beat="-64,0"><Zone x="-60" y="50"/></Sentry>
  </Spawn>
  <Spawn type="Bell" x="240" y="40"/>
</Level>
]]

local function open_stage()
  local folder = harness.folder {
    ["game.xml"] = '<Game id="fort" start="levels/one.xml" width="320" height="180"/>',
    ["actors/cast.xml"] = ACTORS,
    ["levels/one.xml"] = LEVEL,
    ["scripts/sentry.lua"] = SENTRY,
  }
  local window = screen.play { folder }
  window:key("F1")

  function window:at(x, y) return self:locate("Stage", x / 320, y / 180) end

  --- By so many of the level's pixels, in two motions.
  function window:pull(handle, across, down)
    local x, y = self:locate("Handle Sentry." .. handle)
    local scale = select(3, self:box_of("Stage")) / 320
    self:xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x + 9, y + 9)
    self:settle()
    self:xdotool("mousemove", math.floor(x + across * scale + 0.5),
      math.floor(y + down * scale + 0.5))
    self:xdotool("mouseup", 1)
    self:settle()
  end

  function window:saved(path)
    self:key("ctrl+s")
    return harness.read(folder .. "/" .. (path or "levels/one.xml"))
  end

  window:click(window:at(100, 80))
  return window
end

describe("a handle", function()
  it("sets a range within its limits, where the designer chose, as one step", function()
    local window <close> = open_stage()
    window:pull("sight", 12, 0)
    assert.matches('<Sentry sight="42"/>', window:saved("actors/cast.xml"))
    window:press("This actor")
    window:pull("sight", 90, 0)
    assert.matches('<Sentry beat="-64,0" sight="70">', window:saved(), 1, true)
    window:key("ctrl+z", "ctrl+z")
    assert.equal(LEVEL, window:saved())
    assert.equal(ACTORS, window:saved("actors/cast.xml"))
  end)

  it("moves and sizes a record's area, mirrored by facing", function()
    local window <close> = open_stage()
    window:pull("zones[1].x", 10, -5)
    window:pull("zones[1].wide", 4, 0)
    assert.matches('<Zone x="-70" y="45" wide="18"/>', window:saved(), 1, true)
  end)

  it("moves, adds and takes out the points of a path", function()
    local window <close> = open_stage()
    window:pull("beat point 1", 0, -33)
    window:pull("beat new point 1", 8, -24)
    assert.matches('beat="-24,-40 -64,-32"', window:saved(), 1, true)
    window:xdotool("mousemove", window:locate("Handle Sentry.beat point 2"))
    window:key("Delete")
    assert.matches('beat="-24,-40"', window:saved(), 1, true)
  end)

  it("links to an actor, which gets a name, and a copy of both is linked alike", function()
    local window <close> = open_stage()
    local x, y = window:locate("Handle Sentry.alarm")
    window:drag(x, y, window:at(240, 40))
    assert.matches('alarm="bell".*<Spawn type="Bell" x="240" y="40" name="bell"/>', window:saved())
    x, y = window:at(300, 10)
    window:drag(x, y, window:at(80, 100))
    window:key("ctrl+c")
    window:xdotool("mousemove", window:at(40, 160))
    window:key("ctrl+v")
    assert.equal("true",
      window.game:ask("world.find('gil2'):get('Sentry').alarm == world.find('bell2')"))
    window:key("ctrl+z", "ctrl+z")
    assert.equal(LEVEL, window:saved())
  end)

  it("that is unknown is refused with the choices", function()
    local folder = harness.folder {
      ["game.xml"] = "<Game/>",
      ["scripts/sentry.lua"] = SENTRY:gsub('"radius"', '"ring"'),
    }
    assert.matches("'sight' needs one of these for its handle: x ahead y width height radius",
      harness.exec({ harness.binary, "check", folder }).err)
  end)
end)

-- The inspector's history of an actor, in a real window.
local harness = require "harness"
local screen = require "screen"

local GAME = {
  ["game.xml"] = '<Game id="porch" start="levels/porch.xml"/>',
  ["levels/porch.xml"] = [[<Level>
    <Actor type="Dog" name="rex" x="100" y="100"><Doze/></Actor>
    <Actor type="Postman" name="pat"><Knock/></Actor>
  </Level>]],
  ["scripts/porch.lua"] = [[
    local Doze = component "Doze" {}
    Doze.states = {
      initial = "asleep",
      asleep = { on_knock = function(self) self:go("barking") end },
      barking = { after = { 0.25, "asleep" } },
    }
    local Knock = component "Knock" { vars = { due = 0 } }
    function Knock:update()
      if world.tick() ~= self.due then return end
      world.find("rex"):send("knock", { times = 2, loud = true, at = "door", by = "hand" })
    end]],
}

local KNOCK = "world.find('pat'):get('Knock')"
local STATE = "world.find('rex'):get('Doze').state"

describe("an actor's history #linux", function()
  it("goes back to an entry, and pauses on an event and on a state", function()
    local window <close> = screen.play({ harness.folder(GAME) })
    local game = window.game
    local function knock_soon()
      game:send(KNOCK .. ".due = world.tick() + 30")
      return tonumber(game:ask(KNOCK .. ".due"))
    end
    local function assert_paused_at(tick)
      game:wait_until("world.tick()", tick)
      window:settle()
      assert.equal(tostring(tick), game:ask("world.tick()"))
    end

    window:key("F1")
    window:press("Search")
    window:type("rex")
    window:key("Return")
    window:press("History")
    window:settle()
    assert.not_equal("nil", game:ask("(edit.locate('asleep'))"), "the first state is listed")
    local first = knock_soon()
    game:wait_until("world.tick() > " .. first + 20, true)
    window:settle()
    local knock = [[knock: at = "door", by = "hand", loud = true, times = 2; from Postman#2 'pat']]
    assert.not_equal("nil", game:ask(("(edit.locate(%q))"):format(knock)))
    window:press("barking")
    assert_paused_at(first)
    assert.equal("barking", game:ask(STATE))

    window:press("Catch knock")
    local second = knock_soon()
    window:key("F3")
    assert_paused_at(second)

    window:press("Catch asleep")
    window:key("F3")
    assert_paused_at(second + 15)
    assert.equal("asleep", game:ask(STATE))
  end)
end)

-- The interface kit, through checks, reloads, saves and replays.
local harness = require "harness"

local SHOP = [[<Actor type="Shop">
  <Interface pauses="true">
    <Panel title="Shop">
      <TextField name="order" listens="true"/>
      <List name="wares"><Item text="Rope"/><Item text="Lamp"/></List>
      <Text name="note" text="Old"/>
    </Panel>
  </Interface>
</Actor>]]

local TALKER = [[
local dialogue, ui = require "std.lib.dialogue", require "std.lib.ui"
screen = require "std.ui.testing"
component("Talker")({}).states = { initial = "talking", talking = { run = function()
  dialogue.say("A sentence that is long enough to be cut in two by a save.")
  world.data.answer = dialogue.choose { "Yes", "No" }
  ui.show("Shop")
  world.data.done = true
end } }]]

local function game(files)
  local all = {
    ["game.xml"] = '<Game id="talk" width="320" height="180"><Global type="Talker"/></Game>',
    ["actors/shop.xml"] = SHOP,
    ["actors/talker.xml"] = '<Actor type="Talker"><Talker/></Actor>',
    ["scripts/talker.lua"] = TALKER,
  }
  for path, text in pairs(files or {}) do all[path] = text end
  return harness.folder(all)
end

local PRESSES = {
  [30] = "+jump -jump", [34] = "+jump -jump", [38] = "+down -down", [42] = "+jump -jump",
  [50] = 'type "ab"', [54] = "+down -down", [58] = "+down -down", [62] = 'type "c"',
}

local function play(folder, from, to, ...)
  local lines, file = {}, harness.temporary()
  for tick = from + 1, to do
    if PRESSES[tick] then table.insert(lines, ("%d %s\n"):format(tick, PRESSES[tick])) end
  end
  harness.write(file, table.concat(lines))
  local result = harness.troupe { folder, "--headless", "--input", file, "--ticks", to - from, ... }
  assert.equal("", result.err)
  return result.out
end

describe("an interface", function()
  it("has its mistakes reported at their lines", function()
    local folder = game { ["actors/shop.xml"] = [[<Actor type="Shop"><Interface><Panel>
      <Buton/>
      <Button txt="Go"/>
      <Grid columns="many"/>
      <List><Button/></List>
      <Text><Image/></Text>
      <Image name="twin" image="nowhere"/>
      <Button name="twin" opens="Nothing"/>
      </Panel><Pannel/></Interface></Actor>]] }
    local report = harness.troupe({ "check", folder }).err
    for line, text in pairs {
      [2] = "did you mean 'Button'",
      [3] = "Button has no property 'txt'",
      [4] = "Grid.columns must be a whole number",
      [5] = "expected <Item>, not <Button>",
      [6] = "<Text> can hold no <Image>",
      [7] = "nowhere",
      [8] = "the name 'twin' is taken, at line 7",
      [9] = "did you mean 'Panel'",
    } do
      assert.matches(("actors/shop.xml:%d: [^\n]*%s"):format(line, text), report)
    end
  end)

  it("goes on alike from a save in mid-sentence, at a choice and in a shop", function()
    local folder = game()
    local state = 'world.data.answer, screen.find("order").value, screen.find("wares").selected'
    local whole = play(folder, 0, 70, "--eval", state, "--hash")
    assert.matches('^2%s+"?abc"?%s+2\n', whole)
    for _, tick in ipairs { 20, 40, 56 } do
      local save = harness.temporary()
      play(folder, 0, tick, "--save", save)
      assert.equal(whole, play(folder, tick, 70, "--load", save, "--eval", state, "--hash"))
    end
  end)

  it("goes on from a save that was made as it closed", function()
    local folder = game { ["scripts/talker.lua"] = [[
      local ui = require "std.lib.ui"
      component("Talker")({}).states = { initial = "saving", saving = { run = function()
        local function save(event) world.save(event.index) end
        local slots = ui.List { items = { {}, {} }, event = save, closes = true }
        world.data.slot = ui.show(slots, { pauses = true }).index
      end } }]] }
    local input, env = harness.temporary(), { XDG_DATA_HOME = harness.folder {} }
    harness.write(input, "5 +down -down\n8 +jump -jump\n")
    harness.troupe({ folder, "--headless", "--input", input, "--ticks", 8 }, { env = env })
    local save = harness.exec({ "find", env.XDG_DATA_HOME, "-name", "2.*" }).out:match("[^\n]+")
    local result = harness.troupe {
      folder, "--headless", "--load", save, "--ticks", 3, "--eval", "world.data.slot, world.paused",
    }
    assert.matches("^2%s+false", result.out .. result.err)
  end)

  it("is replayed, whether it is drawn or not", function()
    local folder, recording = game(), harness.temporary()
    local hash = play(folder, 0, 70, "--record", recording, "--hash")
    local picture = harness.temporary(".png")
    local result = harness.troupe {
      folder, "--headless", "--replay", recording, "--screenshot", picture, "--hash",
    }
    assert.matches(hash, result.out, 1, true)
  end)

  it("takes edits while it is open, and keeps what the player has done", function()
    local folder, save = game(), harness.temporary()
    play(folder, 0, 60, "--save", save)
    local process <close> = harness.start { folder, "--headless", "--load", save }
    process:wait_until('screen.text("note")', "Old")
    harness.edit(folder .. "/actors/shop.xml", '<Text name="note" text="Old"/>',
      '<Row><Button text="More"/><Text name="note" text="New"/></Row>')
    process:wait_until('screen.text("note")', "New")
    assert.equal("ab2", process:ask('screen.find("order").value .. screen.find("wares").selected'))
    assert.equal("", process:err():match("[^\n]*error[^\n]*") or "")
  end)

  it("says an edited line anew", function()
    local folder = game()
    local process <close> = harness.start { folder, "--headless" }
    local is_new = 'screen.find("words") and screen.text("words"):find("^A phrase") ~= nil'
    process:wait_until(is_new, "false")
    harness.edit(folder .. "/scripts/talker.lua", "A sentence", "A phrase")
    process:wait_until(is_new, "true")
  end)

  it("leaves a game's own components of the same names alone", function()
    local folder = harness.folder {
      ["scripts/own.lua"] = [[
        component "Interface" { props = { lives = 3 } }
        component "Theme" { props = { song = "" } }
        component "DialogueBox" {}]],
      ["actors/own.xml"] = '<Actor type="Dialogue"><Interface lives="2"/><Theme/><Menu/></Actor>',
    }
    local result = harness.troupe { "check", folder }
    assert.same({ 0, "" }, { result.status, result.err })
  end)
end)

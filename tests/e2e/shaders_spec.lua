local harness = require "harness"
local screen = require "screen"

local BACKGROUND, RED, GREEN, BLUE = "203040", "ff0000", "00ff00", "0000ff"

local PAINT = [[
#version 300 es
precision mediump float;
uniform sampler2D image;
uniform float amount = 1.0; // 0 to 1. How much of the paint shows.
uniform vec3 paint_color = vec3(1.0, 1.0, 0.0);
in vec2 uv;
out vec4 color;

void main() {
  vec4 texel = texture(image, uv);
  color = vec4(mix(texel.rgb, paint_color, amount), texel.a);
}
]]

local SHIFT = [[
uniform sampler2D image;
uniform vec2 resolution, by = vec2(10, 0);
in vec2 uv;
out vec4 color;
vec4 look(sampler2D picture, vec2 at) { return texture(picture, at - by / resolution); }
void main() { color = look(image, uv); }
]]

local function game_with(files)
  local folder = harness.folder(files)
  harness.exec { "cp", "-rn", "tests/games/media/.", folder }
  return folder
end

local function screenshot(game, lua, env)
  local path = harness.temporary(".png")
  local result = harness.troupe({ game, "--headless", "--ticks", 1, "--eval", lua,
    "--screenshot", path }, { env = env })
  assert.equal(0, result.status, result.err)
  return screen.picture(path), result
end

local function hook(body)
  return ("local Art = component 'Art' {}\nfunction Art:draw_ui()\n%s\nend"):format(body)
end

local ART = "world.spawn('Flag', -99, 0):add('Art')"

describe("a shader", function()
  it("on a Render takes its uniforms from the actor, or has its defaults", function()
    local picture = screenshot(game_with { ["assets/fx/war_paint.frag"] = PAINT }, [[
      local Render = { shader = "fx/war_paint" }
      world.spawn("Flag", 10, 10, { Render = Render })
      world.spawn("Flag", 30, 10, { Render = Render })
        :add("WarPaintShader", { amount = 0.5, paint_color = "#0000ff" })
      world.spawn("Flag", 50, 10)
      world.spawn("Flag", 70, 10, { Render = { shader = "fx/war_paint", tint = "#00ffff" } })]])
    assert.same({ "ffff00", BACKGROUND }, { picture:at(7, 7), picture:at(13, 13) })
    assert.same({ "800080", RED, GREEN },
      { picture:at(27, 7), picture:at(47, 7), picture:at(67, 7) })
  end)

  it("reads the same from a file with a mark, other line ends, spaces and case", function()
    local text = "\xef\xbb\xbf// Größe\r" .. PAINT:gsub(" ", "\u{a0}")
    local game = game_with { ["assets/Paint.FRAG"] = text:gsub("\n", "\r\n") }
    local picture = screenshot(game, 'world.spawn("Flag", 9, 9, { Render = { shader = "paint" } })')
    assert.equal("ffff00", picture:at(7, 7))
  end)

  it("in a hook takes vectors, lists and images, and ends at a pop", function()
    local picture = screenshot(game_with {
      ["assets/lookup.frag"] = [[
        uniform sampler2D table;
        uniform vec2 at; uniform bool inverts; uniform int pick; uniform vec2 places[2];
        in vec2 place;
        out vec4 color;
        void main() {
          color = texture(table, at + places[pick]);
          if (inverts && place.y > 5.0) color.rgb = 1.0 - color.rgb;
        }]],
      ["scripts/art.lua"] = hook [[
        draw.shader("lookup", { table = "flag", at = { 0.25, 0.25 } })
        draw.push()
        draw.shader("lookup", { table = "flag", at_x = 1.75, inverts = true })
        draw.rect(10, 0, 10, 10)
        draw.shader("lookup", { table = "flag", pick = 1, places = { 0, 0, 0.25, 0.75 } })
        draw.circle(25, 5, 5)
        draw.pop()
        draw.rect(0, 0, 10, 10)
        draw.shader()
        draw.rect(30, 0, 10, 10)]],
    }, ART)
    assert.same({ RED, GREEN, "ff00ff", BLUE, "ffffff" },
      { picture:at(5, 5), picture:at(15, 2), picture:at(15, 8), picture:at(25, 5),
        picture:at(35, 5) })
  end)

  it("in an Effect takes the whole screen, in order, with or without the interface", function()
    local game = game_with {
      ["assets/shift.frag"] = SHIFT,
      ["scripts/art.lua"] = hook "draw.rect(100, 100, 1, 1)",
      ["actors/a.xml"] = [[<Actors>
        <Actor type="Right"><Effect shader="shift"/></Actor>
        <Actor type="Down"><Effect shader="shift" covers_ui="false"/>
          <ShiftShader by_x="0" by_y="20"/></Actor></Actors>]],
    }
    local picture = screenshot(game, ART .. [[;world.spawn("Flag", 24, 24)
      world.spawn("Right") world.spawn("Down")
      world.spawn("Down", 0, 0, { Effect = { enabled = false } })]])
    assert.same({ 30, 40 }, { picture:find(RED) })
    assert.same({ 110, 100 }, { picture:find("ffffff") })
    assert.equal(BACKGROUND, picture:at(0, 0))
  end)

  it("has uniforms that are checked, tweened and saved as properties", function()
    local game = game_with { ["assets/paint.frag"] = PAINT, ["tests/paint_test.lua"] = [[
      test("uniforms", function(t)
        local flag = world.spawn("Flag")
        local paint = flag:add("PaintShader")
        t:raises("amount", function() paint.amount = 2 end)
        tween.to(paint, 0.1, { amount = 0.25 })
        t:step(10)
        world.save("a") t:step(1)
        paint.amount = 0.75
        world.load("a") t:step(1)
        t:equal(flag:get("PaintShader").amount, 0.25)
      end)]] }
    local result = harness.troupe { "test", game, "--filter", "uniforms" }
    assert.equal(0, result.status, result.out .. result.err)
    assert.matches("1 passed", result.out)
  end)

  it("keeps its tuned uniforms through edits that add, retype and drop others", function()
    local folder = game_with { ["assets/paint.frag"] = PAINT }
    local path = folder .. "/assets/paint.frag"
    local game <close> = harness.start { folder, "--headless" }
    game:send 'paint = world.spawn("Flag"):add("PaintShader") paint.amount = 0.25'
    game:send 'tween.to(world.spawn("Flag"):add("PaintShader"), 999, { amount = 0 })'
    game:wait_until("paint.amount", 0.25)
    harness.edit(path, "uniform float amount", "uniform int steps = 3;\nuniform float amount")
    game:wait_until("pcall(function() return paint.steps end)", "true\t3")
    harness.edit(path, "int steps = 3", "bool steps = true")
    game:wait_until("paint.steps", true)
    assert.equal("0.25", game:ask("paint.amount"))
    os.remove(path)
    harness.write(folder .. "/scripts/own.lua", 'component "PaintShader" { props = { own = 7 } }')
    game:wait_until("pcall(function() return world.spawn('Flag'):add('PaintShader').own end)",
      "true\t7")
    assert.equal("nil", game:ask("paint.amount"))
  end)

  for machine, env in pairs {
    ["only ES 3"] = { MESA_GL_VERSION_OVERRIDE = "2.1" },
    ["OpenGL that lacks ES's GLSL"] = { MESA_EXTENSION_OVERRIDE = "-GL_ARB_ES3_compatibility" },
  } do
    it("runs on a machine with " .. machine, function()
      local picture = screenshot(game_with { ["assets/paint.frag"] = PAINT },
        'world.spawn("Flag", 9, 9, { Render = { shader = "paint" } })', env)
      assert.equal("ffff00", picture:at(7, 7))
    end)
  end

  it("is left out, with a note, where OpenGL is too old", function()
    local window <close> = screen.play({ game_with { ["assets/paint.frag"] = PAINT } },
      { MESA_GL_VERSION_OVERRIDE = "2.1", MESA_GLES_VERSION_OVERRIDE = "2.0" })
    window.game:wait_for("shaders are left out")
    window.game:send('world.spawn("Flag", 50, 50, { Render = { shader = "paint" } })')
    window:wait_to_see("the flag", function(picture) return picture:at(188, 188) == RED end)
  end)

  it("reloads in a window that had none, and the last good one outlasts a broken edit", function()
    local game = game_with {}
    local path = game .. "/assets/paint.frag"
    local window <close> = screen.play({ game })
    local function wait_for(color)
      window:wait_to_see(color, function(picture) return picture:at(188, 188) == color end)
    end
    window.game:send('world.spawn("Flag", 50, 50, { Render = { shader = "paint" } })')
    window.game:wait_for("paint.frag")
    wait_for(RED)
    harness.write(path, PAINT)
    harness.wait_until(function()
      local found = harness.exec({ "xdotool", "search", "--onlyvisible", "--class", "troupe" },
        { env = window.env }).out:match("^(%d+)\n$")
      if found == window.id or not found then return false end
      window.id = found
      return true
    end, function() return "a new window, with OpenGL" end)
    wait_for("ffff00")
    harness.write(path, (PAINT:gsub("texel.rgb", "texl.rgb")))
    window.game:wait_for("assets/paint.frag:11: error: ")
    window:settle()
    wait_for("ffff00")
    harness.write(path, (PAINT:gsub("1.0, 1.0, 0.0", "0.0, 1.0, 1.0")))
    wait_for("00ffff")
    os.remove(path)
    wait_for(RED)
  end)
end)

describe("troupe check", function()
  it("names the line and the cause of each broken shader, and of each that is missing", function()
    local faults = {
      { "texel.a", "texl.a", "11: error: .*texl" },
      { "float amount", "mat4 amount", "4: error: a uniform must be" },
      { "= 1.0;", "= sin(1.0);", "4: error: a default is a plain value" },
      { "vec2 uv;", "vec2 uv", "6: error: the declaration must end" },
      { "vec2 uv;", "vec2 v_uv;", "6: error: the inputs are" },
      { "300 es", "450", "1: error: shaders are GLSL ES 3" },
      { "}", "", "9: error: a bracket" },
      { "out vec4 color;", "", "1: error: a shader needs an output" },
      { "color, amount", "color, 1", "11: error: .*mix" }, -- which only ES refuses
    }
    local files = {
      ["actors/a.xml"] = '<Actor type="A">\n<Effect shader="fualt1"/></Actor>',
      ["scripts/art.lua"] = hook 'draw.shader("nothing")',
    }
    for i, fault in ipairs(faults) do
      local first, last = PAINT:find(fault[1], 1, true)
      files[("assets/fault%d.frag"):format(i)] =
        PAINT:sub(1, first - 1) .. fault[2] .. PAINT:sub(last + 1)
    end
    local result = harness.troupe { "check", game_with(files) }
    assert.equal(1, result.status)
    for i, fault in ipairs(faults) do
      assert.matches(("assets/fault%d.frag:"):format(i) .. fault[3]:gsub("%.%*", "[^\n]*"),
        result.err)
    end
    assert.matches("actors/a.xml:2: warning: [^\n]*fault1.frag", result.err)
    assert.matches("scripts/art.lua:3: warning: [^\n]*nothing", result.err)
  end)
end)

describe("a save that refers to the component of a shader", function()
  it("says why the variable is nil once the shader is gone", function()
    local folder, save = harness.folder {
      ["game.xml"] = '<Game id="lost"/>',
      ["assets/paint.frag"] = PAINT,
    }, harness.temporary(".save")
    harness.troupe { folder, "--headless", "--ticks", 1, "--save", save,
      "--eval", 'world.data.paint = world.spawn("Theme"):add("PaintShader")' }
    os.remove(folder .. "/assets/paint.frag")
    local result = harness.troupe { folder, "--headless", "--ticks", 1, "--load", save }
    assert.matches("the component of a shader that is missing", result.err, 1, true)
  end)
end)

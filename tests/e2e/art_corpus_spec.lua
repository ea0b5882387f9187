-- Real Aseprite files, by other people, against the pictures that Aseprite exported from them.
-- They are not in the repository: see `corpus` in level_files.lua.
local files = require "level_files"
local harness = require "harness"
local lfs = require "lfs"
local screen = require "screen"

local FOLDER = files.corpus .. "/aseprite"
if not harness.exists(FOLDER) then
  pending("the real Aseprite files are skipped, as there is no " .. FOLDER)
  return
end

local STRIP = "layers_and_tags.png" -- of all four frames

local game = harness.folder { ["game.xml"] = '<Game id="corpus" width="512" height="256"/>' }
harness.exec { "cp", "-rL", "--no-preserve=mode", FOLDER, game .. "/assets" }

--- Over black and over white, which between them tell each pixel's alpha too.
local function picture_of(image, frame)
  harness.write(game .. "/scripts/show.lua", ([[
    component("Show") {}.draw_ui = function()
      for i, color in ipairs { "#000000", "#ffffff" } do
        draw.color(color)
        draw.rect(256 * (i - 1), 0, 256, 256)
        draw.color("#ffffff")
        draw.image(%q, 256 * (i - 1), 0, { frame = %d, anchor_x = 0, anchor_y = 0 })
      end
    end]]):format(image, frame))
  harness.write(game .. "/actors/show.xml", '<Actor type="Show"><Show/></Actor>')
  harness.write(game .. "/levels/show.xml", '<Level><Spawn type="Show" x="0" y="0"/></Level>')
  local path = harness.temporary(".png")
  local result = harness.troupe { game, "--headless", "--level", "levels/show.xml", "--ticks", 1,
    "--screenshot", path }
  assert.equal("", result.err)
  return screen.picture(path)
end

describe("the Aseprite file", function()
  for name in lfs.dir(FOLDER .. "/asefile") do
    local stem, frame = name:match("^(.*)_(%d%d)%.png$")
    stem = stem or name:match("^(.*)%.png$")
    if stem and name ~= STRIP then
      it("matches " .. name, function()
        local ours = picture_of("asefile/" .. stem .. ".aseprite", tonumber(frame) or 1)
        assert.equal(0, ours:difference(picture_of("asefile/" .. name, 1)))
      end)
    end
  end

  it("matches each frame of " .. STRIP, function()
    harness.write(game .. "/assets/strip@16x16.png", harness.read(FOLDER .. "/asefile/" .. STRIP))
    for frame = 1, 4 do
      local ours = picture_of("asefile/layers_and_tags.aseprite", frame)
      assert.equal(0, ours:difference(picture_of("strip", frame)))
      assert.is_true(ours:difference(picture_of("strip", frame % 4 + 1)) > 0)
    end
  end)

  it("matches the trimmed atlas that was exported from it", function()
    local ours = picture_of("kayahr/kayahr.aseprite", 1)
    assert.equal(0, ours:difference(picture_of("kayahr/kayahr", 1)))
  end)

  it("passes check, as all the others do", function()
    local result = harness.troupe { "check", game }
    assert.same({ 0, "" }, { result.status, result.err })
  end)
end)

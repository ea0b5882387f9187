-- Scripts can measure text, so its size must not depend on the target.
local harness = require "harness"
local targets = require "tests.targets.targets"

local MEASURE = [[
  for size = 9, 40 do
    for _, text in ipairs { "AVA office e\u{301}", "لديك 25 (gold) ذهبية", "שָׁלוֹם 日 ♥" } do
      local options = { font = "sans", size = size, wrap = 130 }
      print(draw.caret(text, 9, options), draw.measure(text, options))
    end
  end]]

for _, target in ipairs(targets.names) do
  it("text measures on " .. target .. " as in an ordinary build", function()
    local game = harness.folder {
      ["assets/sans.ttf"] = harness.read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
      ["scripts/measure.lua"] = MEASURE,
    }
    local arguments = { game, "--headless", "--ticks", 0 }
    local result = targets.troupe(target, arguments)
    assert.same({ 0, "" }, { result.status, result.err })
    assert.equal(harness.troupe(arguments).out, result.out)
  end)
end

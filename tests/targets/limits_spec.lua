-- Sizes whose product overflows a 32-bit size_t.
local harness = require "harness"
local targets = require "tests.targets.targets"

local MAP = [[<map orientation="orthogonal" width="65536" height="65536"
  tilewidth="8" tileheight="8">
  <layer name="a" width="65536" height="65536"><data encoding="csv">0</data></layer></map>]]

for _, target in ipairs(targets.names) do
  it("a layer of 2^32 cells is refused on " .. target, function()
    local result = targets.troupe(target, { "check", harness.folder { ["levels/vast.tmx"] = MAP } })
    assert.equal(1, result.status)
    assert.matches("65536 by 65536 cells is too large", result.err)
  end)
end

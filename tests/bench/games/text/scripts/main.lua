-- Labels of about 25 letters all over the screen, which change in every frame.
local count = require "count"

---@class TextLabels: Component
local Labels = component "Labels" {}

function Labels.draw_ui()
  for i = 1, count do
    draw.text(("Label %d, at tick %d"):format(i, world.tick()), i * 37 % 1160, i * 91 % 709)
  end
end

world.spawn("Labels", 0, 0)

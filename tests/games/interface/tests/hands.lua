local hands = {}

--- Presses controls, such as "Down button:a", with a tick before each.
function hands.keys(t, text)
  for control in text:gmatch("%S+") do
    t:step()
    t:key(control:find(":") and control or "key:" .. control)
  end
  t:step()
end

function hands.focused(interface) return interface:view().focused.widget.name end

function hands.things(count)
  local things = {}
  for index = 1, count do
    things[index] = { text = "T" .. index, image = "std/claw/coin", help = "About " .. index }
  end
  return things
end

return hands

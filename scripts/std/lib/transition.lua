---Covers the screen, does something behind the cover, and shows the screen again. The prototype
---`Transition` gives the usual look.
local transition = {}

---A style's name, or any of the Transition component's properties.
---@alias TransitionLook string|{ style?: string, seconds?: number, color?: Color }

---@return string
function transition.prop()
  return prop.enum { "none", "iris", "fade", "wipe", doc = "How the screen is covered meanwhile." }
end

---Calls `action` once the screen is covered; with the style "none", at once.
---@param action fun(cover?: ActorId)
---@param look? TransitionLook
function transition.play(action, look)
  if type(look) == "string" then look = { style = look } end
  if look and look.style == "none" then return action() end
  world.spawn("Transition", 0, 0, { Transition = look }):get("Transition"):begin(action)
end

---As `world.load_level`, behind a transition.
---@param level string Its path, or its XML.
---@param options? { carry?: ActorId[], at?: string, transition?: TransitionLook }
function transition.load_level(level, options)
  local given = options or {}
  transition.play(function(cover)
    local carry = { table.unpack(given.carry or {}) }
    carry[#carry + 1] = cover
    world.load_level(level, { carry = carry, at = given.at })
  end, given.transition)
end

return transition

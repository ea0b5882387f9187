---What keys and buttons are called in the player's language.
local controls = {}

-- So that `troupe strings` lists the labels that most games show.
local _ = {
  locale.mark "[context=control]Left", locale.mark "[context=control]Right",
  locale.mark "[context=control]Up", locale.mark "[context=control]Down",
  locale.mark "[context=control]Space", locale.mark "[context=control]Return",
  locale.mark "[context=control]D-pad left", locale.mark "[context=control]D-pad right",
  locale.mark "[context=control]D-pad up", locale.mark "[context=control]D-pad down",
  locale.mark "[context=control]Stick left", locale.mark "[context=control]Stick right",
  locale.mark "[context=control]Stick up", locale.mark "[context=control]Stick down",
}

---As `input.label`, translated in the context `control`.
---@param control string
---@return string
function controls.label(control) return tr("[context=control]" .. input.label(control)) end

---@param action string
---@param device "key"|"button"
---@param player? integer
---@return string? label Of the first control that the action has on that device.
function controls.label_for(action, device, player)
  local control = input.bindings(action, device, player)[1]
  return control and controls.label(control)
end

return controls

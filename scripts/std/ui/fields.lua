---The properties that several kinds of widget share.
local fields = {}

---@param doc string
---@return string
function fields.text(doc) return prop.string { translated = true, doc = doc } end

---@param doc string
---@return number
function fields.size(doc) return prop.number { default = 0, min = 0, doc = doc } end

---@param doc string
---@return boolean
function fields.flag(doc) return prop.boolean { default = false, doc = doc } end

---@param what string
---@return string
function fields.bind(what)
  return prop.string { doc = ("A field of `world.data`, as `hero.name`, for its %s."):format(what) }
end

fields.align = prop.enum { "left", "center", "right", default = "left" }
fields.name = prop.string { doc = "What scripts, tests and patches know it by." }
fields.before = prop.string { doc = "In a patch: the name of the widget that it stands before." }
fields.visible = prop.boolean { default = true, doc = "It is shown, and takes up room." }
fields.translate = prop.boolean { default = true, doc = "Its words go through `tr`." }
fields.enabled = prop.boolean { default = true, doc = "It can be chosen." }
fields.help = fields.text "Shown by a `<Text from=\"help\"/>` while it has the focus."
fields.event = prop.string { doc = "Sent to the actor when it is chosen, or its value changes." }
fields.closes = fields.flag "Choosing it closes the interface."

---Adds what every widget has.
---@param props table<string, any>
---@return table<string, any>
function fields.of_widget(props)
  local centre = "The centre of an outermost widget: a share of the screen or, past 1, pixels."
  props.name, props.before = fields.name, fields.before
  props.visible, props.translate = fields.visible, fields.translate
  props.x = prop.number { default = 0.5, min = 0, doc = centre }
  props.y = prop.number { default = 0.5, min = 0, doc = centre }
  props.width = fields.size "A share of the room or, past 1, pixels. At 0, it fits what it holds."
  props.height = fields.size "A share of the screen or, past 1, pixels. At 0, it fits."
  props.min_width = fields.size "The least pixels across."
  props.max_width = fields.size "The most pixels across, unless 0."
  props.grow = fields.flag "It takes the room that is left over in its row or column."
  return props
end

---Adds what every widget that can have the focus has.
---@param props table<string, any>
---@return table<string, any>
function fields.of_control(props)
  props.enabled, props.help, props.event = fields.enabled, fields.help, fields.event
  return fields.of_widget(props)
end

return fields

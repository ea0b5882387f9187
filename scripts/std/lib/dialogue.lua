---Conversations, written as plain code in a state's `run`. Each call waits for the player.
local dialogue = {}

---@class LineOptions
---@field speaker? string
---@field portrait? string An image.
---@field frame? integer The portrait's.
---@field values? table<string, any> Fills each `{name}`, before `world.data` does.
---@field player? integer Who answers; anyone unless given.
---@field box? string A prototype, in place of `Dialogue`.
---@field sound? string Plays as the letters come.
---@field text? string For `choose`: the question, in place of what was just said.
---@field cancel? integer For `choose`: the choice that going back makes.

---@class Line
---@field text? string
---@field choices? Item[]
---@field options LineOptions
---@field answer? integer
---@field is_over? boolean Its `run` has gone on, or has ended.

---@param line Line
local function finish(line) line.is_over = true end

local LINE = { __close = finish }

---@param options LineOptions
---@return DialogueBox
local function box_for(options)
  local prototype, player = options.box or "Dialogue", options.player or 0
  for _, actor in ipairs(world.with("DialogueBox")) do
    if actor:type() == prototype and actor:get("Interface").player == player then
      return actor:get("DialogueBox")
    end
  end
  return world.spawn(prototype, 0, 0, { Interface = { player = player } }):get("DialogueBox")
end

---Waits for its turn, since another `run` may be talking, and then for the answer.
---@param fields Line
---@return integer
local function converse(fields)
  if not coroutine.isyieldable() then error("dialogue works only in a state's run", 3) end
  local line <close> = setmetatable(fields, LINE)
  repeat
    box_for(line.options):offer(line)
    wait()
  until line.answer
  return line.answer
end

---Shows a line, letter by letter, until the player goes on.
---@param text string
---@param options? LineOptions
function dialogue.say(text, options)
  if type(text) ~= "string" then error("say takes the text to show", 2) end
  converse { text = text, options = options or {} }
end

---Offers some choices, each a text or an item of a List, until the player picks one.
---@param choices (string|Item)[]
---@param options? LineOptions
---@return integer index
---@return string|Item choice
function dialogue.choose(choices, options)
  local items, can_choose = {}, false
  options = options or {}
  for index, choice in ipairs(type(choices) == "table" and choices or {}) do
    items[index] = type(choice) == "table" and choice or { text = choice, values = options.values }
    can_choose = can_choose or items[index].enabled ~= false
  end
  if not can_choose then error("choose takes a list with something to choose", 2) end
  local index = converse { text = options.text, choices = items, options = options }
  return index, choices[index]
end

return dialogue

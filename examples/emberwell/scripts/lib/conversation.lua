---Plays the conversations in assets/dialogue/. Each has topics, and a topic has any of `lines`,
---items that it `gives`, `sells`, and `choices` that lead to other topics.
local controls = require "std.lib.controls"
local dialogue = require "std.lib.dialogue"
local inventory = require "std.lib.inventory"
local ui = require "std.lib.ui"

local conversation = {}

local SCRIPTS = {}
for _, path in ipairs(assets.list("dialogue")) do
  SCRIPTS[path:match("(%w+)%.json$")] = assets.json(path)
end

---@param player? integer
---@return table<string, string> labels Of the player's keys, so that a line can say `{attack}`.
local function key_labels(player)
  local labels = {}
  for _, action in ipairs(input.actions()) do
    local key = controls.label_for(action, "key", player)
    local button = controls.label_for(action, "button", player)
    labels[action] = key and button and tr("{key} (pad: {button})", { key = key, button = button })
      or key or button
  end
  return labels
end

---The choices are offered under the last line.
---@param topic table
---@param voice LineOptions
---@return string? next The topic that was chosen.
local function speak(topic, voice)
  for number, line in ipairs(topic.lines or {}) do
    if topic.choices and number == #topic.lines then
      voice.text = line
      return topic.choices[dialogue.choose(topic.choices, voice)].topic
    end
    dialogue.say(line, voice)
  end
end

---Call it in a state's `run`.
---@param name string The file's.
---@param player? integer Who is spoken to.
---@param opening? string A topic. Left out: `first`, and from then on `again`.
function conversation.play(name, player, opening)
  local script = SCRIPTS[name]
  local voice = { speaker = script.speaker, portrait = script.portrait }
  voice.values = key_labels(player)
  local topic = script.topics[opening or world.data.met[name] and "again"] or script.topics.first
  world.data.met[name] = true
  while topic do
    local chosen = speak(topic, voice)
    for id, count in pairs(topic.gives or {}) do
      inventory.collect(id, count)
      audio.play("sounds/treasure")
    end
    if topic.sells then ui.open("Shop").actor:send("stock", script) end
    topic = script.topics[chosen]
  end
end

return conversation

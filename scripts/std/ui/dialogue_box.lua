local pause = require "std.lib.pause"
local words = require "std.ui.words"

---@class DialogueBox: Component
---@field line? Line What is on show.
---@field letters number How many of its letters have come; endless once the page is whole.
---@field ended_at? integer The tick at which the line was answered, or dropped.
local DialogueBox = component "DialogueBox" {
  doc = "Shows what `say` and `choose` ask for in its Interface's widgets `speaker`, `portrait`, "
    .. "`words`, `more`, `box`, `choices` and `answers`. It goes when the talk is over.",
  requires = { "Interface" },
  phase = "late",
  props = {
    speed = prop.number { default = 45, min = 0, doc = "Letters a second; all at once, at 0." },
    sound = prop.sound { doc = "Plays as the letters come." },
    pauses = prop.boolean { default = true, doc = "The world is paused during a line." },
  },
  vars = { letters = 0 },
}

local LETTERS_A_SOUND, BLINK_TICKS = 3, 24
local PATIENCE = 30 -- ticks to wait for a run that is held up

---@param name string
---@return Widget
function DialogueBox:find(name) return self.actor:get("Interface"):find(name) end

---@return integer last The count of letters up to the end of the page on show.
---@return boolean is_last_page
function DialogueBox:page_end()
  local widget = self:find("words")
  local length = #locale.letters(words.of(widget, "text") or "")
  for _, box in ipairs(self.actor:get("Interface"):view():arrange().boxes) do
    if box.widget == widget and box.page then return box.page.last, box.page.last == length end
  end
  return length, true
end

---@param start integer How many letters come before it.
function DialogueBox:turn_to_page(start)
  self:find("words").page_start = start
  self.letters = self.speed > 0 and start or math.huge
end

---@param line Line
function DialogueBox:show_text(line)
  local options, speaker, portrait = line.options, self:find("speaker"), self:find("portrait")
  speaker.text, speaker.values = options.speaker, options.values
  speaker.visible = options.speaker ~= nil
  portrait.image, portrait.frame = options.portrait, options.frame
  portrait.visible = options.portrait ~= nil
  self:find("words").text, self:find("words").values = line.text, options.values
  self:find("box").visible = line.text ~= nil
  self:turn_to_page(0)
end

---Shows a line, unless another is still on show.
---@param line Line
function DialogueBox:offer(line)
  if self.line and not self.line.is_over then return end
  if line.text or not self.line then self:show_text(line) end
  self.line, self.ended_at = line, nil
  local answers = self:find("answers")
  answers.items, answers.selected = line.choices, 1
  if self.pauses then pause.hold(self) end
  self:show_progress()
end

function DialogueBox:show_progress()
  local last, is_last_page = self:page_end()
  local is_whole, has_choices = self.letters >= last, is_last_page and self.line.choices ~= nil
  if is_whole then self.letters = math.huge end
  self:find("words").reveal = not is_whole and math.floor(self.letters)
  self:find("choices").visible = is_whole and has_choices
  local blinks = is_whole and not has_choices and world.tick() // BLINK_TICKS % 2 == 0
  self:find("more").reveal = not blinks and 0
end

---@param dt number
function DialogueBox:type(dt)
  local before, sound = self.letters, self.line.options.sound or self.sound
  self.letters = before + self.speed * dt
  local is_due = math.ceil(self.letters / LETTERS_A_SOUND) > math.ceil(before / LETTERS_A_SOUND)
  if sound and is_due then audio.play(sound, { bus = "ui" }) end
end

---@param dt number
function DialogueBox:update(dt)
  if not self.line then return end
  if not (self.line.answer or self.line.is_over) then
    if self.letters < math.huge then self:type(dt) end
    return self:show_progress()
  end
  -- It stays until the run has taken the answer, since another line may follow at once.
  self:let_go()
  if self.line.is_over or world.tick() > self.ended_at + PATIENCE then self.actor:destroy() end
end

function DialogueBox:let_go()
  if self.ended_at then return end
  self.ended_at = world.tick()
  if self.pauses then pause.release(self) end
end

---@param answer integer
function DialogueBox:answer(answer)
  if not self.line or self.line.answer then return end
  if self.letters < math.huge then
    self.letters = math.huge
    return self:show_progress()
  end
  local last, is_last_page = self:page_end()
  if not is_last_page then
    self:turn_to_page(last)
    return self:show_progress()
  end
  self.line.answer = answer
  self:let_go()
end

---@param event { index: integer? }
function DialogueBox:on_ui_chosen(event) self:answer(event.index or 1) end

function DialogueBox:on_ui_back()
  local line = self.line
  if not line or line.choices and not line.options.cancel then return end
  self:answer(line.options.cancel or 1)
end

function DialogueBox:on_destroy() self:let_go() end

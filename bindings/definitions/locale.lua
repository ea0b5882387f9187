---@meta

---The text in the player's language, or as it is if it has no translation. It may have the tags
---`[color=#f80]`, `[/color]` and `[image=coin]`, which `draw.text` then shows, and may start with
---`[context=door]` to tell it from another that is spelt alike. Each `{name}` is replaced by that
---field of `values`, which always stays plain text. A `count` among them chooses the plural form.
---@param text string|number
---@param values? table<string, any>
---@return string
function tr(text, values) end

---The player's language. Its translations are in `assets/locale/CODE.po`.
---@class locale
locale = {}

---@class Language
---@field code string Such as `pl` or `pt_BR`.
---@field name string In that language.

---The code of the language in use.
---@return string
function locale.get() end

---Changes the language, and keeps the choice for later runs.
---@param code string One of those in `locale.list()`.
function locale.set(code) end

---The game's own language, and then each that it or a mod has a file for.
---@return Language[]
function locale.list() end

---Whether the language in use is written from right to left.
---@return boolean
function locale.right_to_left() end

---As `tr`, for a text that depends on a number. `{count}` is replaced by that number.
---@param one string For a count of 1.
---@param many string For any other.
---@param count number
---@param values? table<string, any>
---@return string
function locale.plural(one, many, count, values) end

---Gives the text back unchanged. It only tells `troupe strings` of a text that reaches `tr` later.
---@param text string
---@return string
function locale.mark(text) end

---The text cut into what a reader counts as letters: each has its accents, and an emoji is whole.
---@param text string
---@return string[]
function locale.letters(text) end

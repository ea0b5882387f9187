---@meta

---@class SaveInfo
---@field slot string
---@field label? string As given to `world.save`.
---@field level? string The level's path.
---@field tick integer
---@field saved_at integer Seconds since 1970, for `os.date`.
---@field local_time integer The same as the player's clock showed it, summer time included, for
---`os.date("!%x %H:%M", save.local_time)`.

---Saves the whole game in a slot of the user's data folder, once this tick is over. Components then
---hear `saved` or `save_failed` through `on_any_saved` and `on_any_save_failed`, with
---`event.slot`.
---@param slot string|integer Up to 64 bytes, with none of `/ \ : * ? " < > |` and no leading dot.
---@param label? string Text for a menu of saves.
function world.save(slot, label) end

---Replaces the whole game with a saved one, once this tick is over. Its components then hear
---`loaded`. If the slot is empty or its file is refused, the game goes on and components hear
---`load_failed`. Both have `event.slot`.
---@param slot string|integer
function world.load(slot) end

---Empties a slot, once this tick is over.
---@param slot string|integer
function world.delete_save(slot) end

---The slots that hold a whole save of this game, the newest first.
---@return SaveInfo[]
function world.saves() end

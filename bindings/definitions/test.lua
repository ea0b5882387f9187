---@meta

---Declares a test, in a file `tests/**/*_test.lua`. It starts in an empty world at tick zero, and
---fails on an error of its own or on any that the game reports.
---@param name string
---@param body fun(t: Test)
function test(name, body) end

---What a test drives the game with.
---@class Test
local Test = {}

---Enters a level, given by its path or as XML text. Global actors are not spawned.
---@param path_or_xml string
function Test:level(path_or_xml) end

---Starts the game as `troupe run` does: its global actors, then a level, the first unless given.
---@param path? string
function Test:start(path) end

---Runs some ticks, or one. With zero it only delivers events and removes the destroyed.
---@param ticks? integer
function Test:step(ticks) end

---Runs ticks until the function returns a true value, and returns how many. Fails past `max`.
---@param done fun(): any
---@param max? integer 600 unless given.
---@return integer ticks
function Test:step_until(done, max) end

---Holds an action down from the next tick on.
---@param action string
---@param strength? number From 0 to 1, as a stick gives; 1 unless given.
---@param player? integer The first, if left out. One who has not joined does so.
function Test:hold(action, strength, player) end

---Lets go of an action, or of all.
---@param action? string
---@param player? integer Everyone, if left out.
function Test:release(action, player) end

---Presses an action anew, holds it for one tick, which it runs, and lets go.
---@param action string
---@param player? integer The first, if left out. One who has not joined does so.
function Test:press(action, player) end

---Has a player join in the next tick.
---@param player integer
function Test:join(player) end

---Has a player leave in the next tick.
---@param player integer
function Test:leave(player) end

---Types text, and runs the ticks that it takes. "\b" is a backspace.
---@param text string
function Test:type(text) end

---Runs one tick in which `input.edit()` gives this key.
---@param key "backspace"|"delete"|"left"|"right"|"home"|"end"
function Test:edit(key) end

---Has `input.composition()` give this from the next tick on, until something is typed.
---@param text string
function Test:compose(text) end

---Runs one tick in which `input.control()` gives this control, such as "key:Q", and no more.
---@param control string
function Test:key(control) end

---Runs one tick in which `input.focus_lost()` is true.
function Test:lose_focus() end

---Puts the mouse at a point on the screen.
---@param x number
---@param y number
function Test:mouse(x, y) end

---The events of this name delivered so far, oldest first: each is a copy of the payload, with the
---actor that it was sent to as `target` and the tick as `tick`, unless it has such fields itself.
---@param name string
---@param target? ActorId Only those sent to this actor.
---@return table[]
function Test:events(name, target) end

---Runs the draw hooks, as one frame would.
function Test:draw() end

---Draws a frame and writes it as a picture, for you to look at.
---@param path string From the game's folder, ending in `.png`. Folders are made as needed.
function Test:screenshot(path) end

---Fails unless the two are equal. Tables are compared by their contents.
---@param actual any
---@param expected any
---@param note? string
function Test:equal(actual, expected, note) end

---Fails unless the two numbers are close.
---@param actual number
---@param expected number
---@param tolerance? number 0.001 unless given.
function Test:near(actual, expected, tolerance) end

---Fails unless the function raises an error that contains the text.
---@param text string
---@param body function
function Test:raises(text, body) end

---Expects the game to report an error that contains the text, such as a script's fault, before the
---test ends. That error then does not fail the test; its absence does.
---@param text string
function Test:expect_error(text) end

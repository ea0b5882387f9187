-- What the tests of saves, replays and rewind share: copies of tests/games/saves to play and edit.
local assert = require "luassert"
local harness = require "harness"

local Game = {}
Game.__index = Game

function Game.copy()
  local folder = harness.folder()
  harness.exec { "cp", "-r", "tests/games/saves/.", folder }
  local home = harness.folder()
  return setmetatable({ folder = folder, options = { env = { XDG_DATA_HOME = home } },
    user_folder = home .. "/troupe/saves" }, Game)
end

function Game:edit(path, old, new) harness.edit(self.folder .. "/" .. path, old, new) end

--- A headless run, whatever its outcome.
function Game:try(...) return harness.troupe({ self.folder, "--headless", ... }, self.options) end

--- A headless run that must be silent on stderr. Returns its output.
function Game:run(...)
  local result = self:try(...)
  assert.same({ 0, "" }, { result.status, result.err })
  return result.out
end

function Game:start(...) return harness.start({ self.folder, "--headless", ... }, self.options) end

function Game.input(text)
  local path = harness.temporary()
  harness.write(path, text)
  return path
end

return Game

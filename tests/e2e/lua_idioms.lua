-- Makes games out of random, ordinary Lua. Whatever a piece does goes into `note`, which folds it
-- into a file's local, so any value or order that comes back wrong from a save shows in the end.
local idioms = {}

local PRELUDE = [[
local shared = require "lib.shared"
local trace, notes = 0, 0
local function note(...)
  for i = 1, select("#", ...) do
    local text = tostring((select(i, ...))):gsub("^.-:%d+: ", "")
    for byte in text:gmatch(".") do trace = (trace * 31 + byte:byte()) % 1000003 end
  end
  notes = notes + 1
end
local function pause(...) wait(math.random(3) / 60) return ... end
local Slow = {
  __index = function(_, key) return pause(key) end,
  __newindex = function(_, key, value) note(pause(key, value)) end,
  __add = function(_, other) return pause(other) end,
  __lt = function() return pause(math.random(2) == 1) end,
  __concat = function() return pause("joined") end,
  __len = function() return pause(4) end,
  __call = function(_, ...) return pause(...) end,
  __close = function(_, problem)
    if coroutine.isyieldable() then note("closed", pause(problem)) end
  end,
}
local function slow() return setmetatable({}, Slow) end
local Doer = component "Doer" { props = { route = prop.path "0,0 8,8 16,0" } }
]]

-- Each has code for the top of the file, for `init` and for `update`. @ stands for its number.
local DATA = {
  { "local count@ = 0", "", "count@ = count@ + math.random(3) note(count@)" },
  { "TOTAL@ = 5", "", "TOTAL@ = TOTAL@ + 1 LATE@ = (LATE@ or 0) + 0.5 note(TOTAL@, LATE@)" },
  { "Doer.made@ = 0", "Doer.made@ = Doer.made@ + 1",
    "Doer.made@ = Doer.made@ * 3 % 101 note(Doer.made@)" },
  { "local CALM@, ANGRY@ = {}, {}", "self.mood@ = CALM@",
    "note(self.mood@ == ANGRY@) self.mood@ = math.random(2) == 1 and CALM@ or ANGRY@" },
  { "world.data.stats@ = { hits = 0 } local stats@ = world.data.stats@", "",
    "stats@.hits = stats@.hits + 1 note(world.data.stats@.hits)" },
  { "local data@ = world.data", "", "data@.n@ = (data@.n@ or 0) + 1 note(world.data.n@)" },
  { "", "self.quest@ = shared.quests.rats",
    "self.quest@.kills = self.quest@.kills + 1 note(shared.quests.rats.kills)" },
  { "", "self.item@ = shared.items[math.random(3)]",
    [[self.item@.uses = self.item@.uses + 1
      table.insert(shared.items, table.remove(shared.items, math.random(3)))
      note(self.item@.name, shared.items[1].uses, self.item@ == shared.items[2])]] },
  { "", "local n = 0 self.up@ = function() n = n + 2 end self.get@ = function() return n end",
    "self.up@() note(self.get@())" },
  { "local next_id@ = shared.counter(7)", "", "note(next_id@())" },
  { "local V@ = {} V@.__index = V@ function V@:grow() self.n = self.n + 1 return self.n end",
    "self.v@ = setmetatable({ n = 0 }, V@)", "note(self.v@:grow(), getmetatable(self.v@) == V@)" },
  { "", "self.f@ = { math.floor, math.max, tostring, self.actor.alive }",
    "note(self.f@[math.random(3)](2.5), self.f@[4](self.actor))" },
  { "", "self.words@ = ('ab cd ef '):rep(60):gmatch('%a+')", "note(self.words@())" },
  { "local gen@ = coroutine.wrap(function() for i = 1, 9999 do coroutine.yield(i * i) end end)",
    "", "note(gen@())" },
  { "", [[self.co@ = coroutine.create(function(a)
      local sum = 0
      self.peek@ = function() sum = sum + 1 return sum end
      while sum < 90 do sum = sum + coroutine.yield(sum, a) end
    end)]],
    [[note(coroutine.resume(self.co@, math.random(3)))
      note(self.peek@(), coroutine.status(self.co@))]] },
  { "local KEYS@ = { { n = 1 }, { n = 2 } }", "self.made@ = { { n = 3 }, { n = 4 } }",
    [=[local set@ = { [self.made@[2]] = 1, [KEYS@[2]] = 2, [self.made@[1]] = 3, [KEYS@[1]] = 4 }
      for _, actor in ipairs(world.with("Doer")) do set@[actor:get("Doer")] = actor end
      set@[self.actor:get("Position")] = 5
      for _, value in pairs(set@) do note(value) end
      self.made@[math.random(2)] = { n = 0 }]=] },
  { "local cache@ = {}", "", [[local key@ = math.random(9)
      cache@[key@] = not cache@[key@] and { world.tick() } or nil
      for key, value in pairs(cache@) do note(key, value[1]) end]] },
  { "", "local beats = 0 self:every(0.11, function() beats = beats + 1 note(beats) end)",
    [[local at@ = world.tick()
      self:after(math.random() / 4, function(it) note(at@, it == self) end)]] },
  { "local MAP@, LUCK@ = { { math.random(99) }, { math.random(99) } }, math.random(99)",
    "self.room@ = MAP@[2]", "note(MAP@[1][1], self.room@ == MAP@[2], LUCK@)" },
  { "", "self.stop@ = self.route[2]", "note(self.stop@ == self.route[2])" },
  { [[local function all@(...) local steps = { ... }
        return function() for _, step in ipairs(steps) do step() end end end]],
    [[local turns = 0
      self.tree@ = all@(function() turns = turns + 1 end, all@(function() note(turns) end))]],
    "self.tree@()" },
}

-- Statements for a `run`. $ stands for more of them.
local CONTROL = {
  "for i@ = 1, 2 do note(i@) $ end",
  "for i@ = 1, 0.2, -0.5 do $ note(i@) end",
  "for k@, v@ in pairs { b = 1, a = 2 } do $ note(k@, v@) end",
  "for k@, v@ in ipairs { 5, 6 } do $ note(k@, v@) end",
  "for w@ in ('one two'):gmatch('%a+') do $ note(w@) end",
  "for p@, c@ in utf8.codes('é!') do $ note(p@, c@) end",
  "for k@ in pairs(self) do if k@ == 'actor' or k@ == 'route' then $ note(k@) end end",
  [[for n@ in function(_, n) return n < 2 and pause(n + 1) or nil end, nil, 0, slow() do
    $ note(n@) end]],
  "for n@ in coroutine.wrap(function() coroutine.yield(1) coroutine.yield(2) end) do $ end",
  "note(pcall(function(a) $ return a, 2 end, 1))",
  "note(pcall(function() $ error('ouch') end))",
  "note(xpcall(function() $ error({ 7 }) end, function(e) return e[1] end))",
  "note(pcall(function() local a <close> = slow() local b <close> = slow() $ error('x') end))",
  "note(pcall(pcall, pause, 3))",
  "do local guard@ <close> = slow() $ end",
  "note((function(...) local held <close> = slow() $ return ... end)(1, nil, 3))",
  "note((function(a, ...) $ return a, select('#', ...), ... end)(1, nil, 3, nil))",
  "note((function(a) $ return wait(0) end)(1))",
  "do local n@ = 0 local function up@() n@ = n@ + 1 end $ up@() $ up@() note(n@) end",
  "do local n@ = 0 self.poke = function() n@ = n@ + 1 end $ note(n@) end",
  "note(#{ 1, pause(2), { pause(3) }, pause(4, 5) })",
  "note(slow().field, slow() + 2, slow() < slow(), slow() <= slow(), #slow(), slow()(8))",
  "note('a' .. 'b' .. slow() .. 'c') slow().key = 1",
  "do local n@ = 0 ::again@:: n@ = n@ + 1 $ if n@ < 2 then goto again@ end end",
  "note(wait_for('ping', math.random(5) / 60) ~= nil)",
}

local SHARED = [[
local shared = {
  quests = { rats = { goal = 10, kills = 0 } },
  items = { { name = "axe", uses = 0 }, { name = "bow", uses = 0 }, { name = "cap", uses = 0 } },
}
function shared.counter(n) return function() n = n + 1 return n end end
return shared
]]

local function shuffled(list)
  local copy = table.move(list, 1, #list, 1, {})
  for i = #copy, 2, -1 do
    local j = math.random(i)
    copy[i], copy[j] = copy[j], copy[i]
  end
  return copy
end

local function control(depth, counter)
  if depth == 0 then return "note(pause(math.random(9)));" end
  counter.count = counter.count + 1
  local text = CONTROL[math.random(#CONTROL)]:gsub("@", counter.count)
  return text:gsub("%$", function() return control(depth - 1, counter) end) .. ";\n"
end

--- The files of a game. `idioms.VALUES` shows what it has done.
function idioms.game(seed)
  math.randomseed(seed)
  local parts = { {}, {}, {} }
  for number, idiom in ipairs(shuffled(DATA)) do
    if number > 12 then break end
    for i, text in ipairs(idiom) do table.insert(parts[i], (text:gsub("@", number))) end
  end
  local counter, states = { count = 0 }, {}
  for i = 1, 8 do
    states[i] = ("s%d = { run = function(self)\n%s%s return 's' .. math.random(8) end },")
      :format(i, control(math.random(3), counter), control(2, counter))
  end
  local script = table.concat({
    PRELUDE, table.concat(parts[1], "\n"),
    "function Doer:init() self:go('s' .. math.random(8))", table.concat(parts[2], "\n"), "end",
    "function Doer:update()", table.concat(parts[3], "\n"),
    "if self.poke then self.poke() end",
    "if math.random(4) == 1 then self.actor:send('ping') end end",
    "Doer.states = { initial = 's1',", table.concat(states, "\n"), "}",
    "function VALUES() return trace, notes, shared.quests.rats.kills, math.random(1000) end",
  }, "\n")
  return {
    ["game.xml"] = '<Game id="idioms" start="levels/one.xml"/>',
    ["levels/one.xml"] = "<Level>" .. ('<Actor type="D"><Doer/></Actor>'):rep(6) .. "</Level>",
    ["scripts/lib/shared.lua"] = SHARED,
    ["scripts/doer.lua"] = script,
  }
end

idioms.VALUES = "VALUES()"

return idioms

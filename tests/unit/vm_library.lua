-- Run by vm_test.c inside the sandbox. `plain` holds Lua's own string and table libraries.
-- luacheck: read globals plain id userdata unpack loadstring
---@diagnostic disable

local function fails(text, ...)
  local ok, message = pcall(...)
  assert(not ok and message:find(text, 1, true), message)
end

local function same(a, b, what)
  for i = 1, math.max(a.n or #a, b.n or #b) do
    assert(a[i] == b[i], ("%s: %d is %s, not %s"):format(what, i, a[i], b[i]))
  end
end

local function pick(list) return list[math.random(#list)] end

local function keys_by(iterator, state, control)
  local keys = {}
  for key in iterator, state, control do keys[#keys + 1] = key end
  return keys
end

do -- Nothing leads out.
  for _, name in ipairs { "io", "debug", "package", "dofile", "loadfile", "require" } do
    assert(_G[name] == nil, name)
  end
  same(keys_by(pairs(os)), { "clock", "date", "difftime", "time" }, "os")
  assert(rawget(string, "dump") == nil and ("").dump == nil)
  local bytecode = plain.string.dump(function() end)
  assert(not load(bytecode) and not load(bytecode, "x", "b") and not loadstring(bytecode))
  assert(load("return x", "x", "bt", { x = 4 })() == 4 and load("return _G")() == _G)
  fails("__gc", setmetatable, {}, { __gc = print })
  fails("weak", setmetatable, {}, setmetatable({ __newindex = {} }, { __mode = "v" }))
  local weak = { __mode = "k" }
  setmetatable(weak, weak)[{}] = true
  collectgarbage()
  same(keys_by(pairs(weak)), { "__mode" }, "weak")
  assert(select(2, unpack { 1, 2 }) == 2)
end

do -- Recursion is an error, also through C and through closing coroutines.
  local function recurse() return (("a"):gsub(".", recurse)) end
  fails("stack overflow", recurse)
  local last = coroutine.create(print)
  for _ = 1, 2000 do
    local previous = last
    last = coroutine.create(function()
      local _ <close> = setmetatable({}, {
        __close = function() assert(coroutine.close(previous)) end,
      })
      coroutine.yield()
    end)
    coroutine.resume(last)
  end
  assert(not coroutine.close(last))
end

do -- Coroutines pass values as usual.
  local double = coroutine.wrap(function(a)
    return 2 * select(2, xpcall(coroutine.yield, print, a))
  end)
  assert(double(1) == 1 and double(4) == 8)
  fails("dead coroutine", double)
  same({ coroutine.resume(coroutine.create(math.max), 1, 5) }, { true, 5 }, "resume")
  same({ coroutine.resume(coroutine.create(error), 9) }, { false, 9 }, "failed resume")
  same({ xpcall(error, function(e) return e + 1 end, 1) }, { false, 2 }, "xpcall")
  fails("running", coroutine.close, coroutine.running())
end

do -- Keys come in order, however the table was built and whatever its size.
  local ordered = {
    -math.huge, math.mininteger, -1.5, 0, 1, 1.5, 2, 10, math.maxinteger, 2.0 ^ 63,
    "", "\0", "B", "a", "a long key 1", "a long key 1\0", "a long key 2", "\xff", false, true,
    id(1), id(1 << 40), id(-1), print,
  }
  for i = 1, 20 do
    local makers = { function() return {} end, function() return function() return i end end,
      function() return coroutine.create(print) end, function() return userdata(i * 50, i % 3) end }
    ordered[#ordered + 1] = makers[i % 4 + 1]()
  end
  for _ = 1, 200 do
    local share, expected, set = math.random(), {}, {}
    for _, key in ipairs(ordered) do
      if math.random() < share then expected[#expected + 1] = key end
    end
    local shuffled = table.move(expected, 1, #expected, 1, {})
    while #shuffled > 0 do set[table.remove(shuffled, math.random(#shuffled))] = true end
    same(keys_by(pairs(set)), expected, "pairs")
    same(keys_by(next, set), expected, "next")
    for i, key in ipairs(expected) do assert(next(set, key) == expected[i + 1]) end
  end
end

for _, size in ipairs { 4, 20, 200 } do -- Keys cleared on the way are skipped.
  for _, step in ipairs { 1, 3 } do
    for _, traverse in ipairs { pairs, function(t) return next, t end } do
      local t, seen = {}, 0
      for i = 1, size do t[i * step] = i end
      for key in traverse(t) do t[key], t[key + step], seen = nil, nil, seen + 1 end
      assert(seen == size // 2 and next(t) == nil)
    end
  end
end

for _, size in ipairs { 6, 40, 300 } do -- What follows a key depends only on what is there now.
  for _, has_others in ipairs { false, true } do
    local keys, tables = {}, { {}, {}, setmetatable({}, {}) }
    for i = 1, size do keys[i] = has_others and i % 3 == 0 and i - 0.5 or i end
    for i = 1, has_others and size or 0 do keys[size + i] = ("k %04d"):format(i):rep(i % 9 + 1) end
    for _ = 1, has_others and size or 0 do keys[#keys + 1] = {} end
    local stores = { rawset, function(t, key, value) t[key] = value end,
      function(t, key, value)
        if math.type(key) == "integer" then table.move({ value }, 1, 1, key, t) end
      end }
    local iterate = pairs { any = 1 }
    for round = 1, 150 do
      local t, share = pick(tables), round % 50 < 25 and 0.9 or 0.1
      for _ = 1, pick { 0, 1, 1, 2, size } do
        pick(stores)(t, pick(keys), math.random() < share and round or nil)
      end
      if round % 30 == 0 then collectgarbage() end
      local at = 0
      for _ = 1, 12 do
        at = pick { 0, at, at, math.random(#keys) }
        local key, value = iterate(t, keys[at])
        repeat at = at + 1 until not keys[at] or t[keys[at]]
        assert(key == keys[at] and value == (key and t[key]))
        if key and math.random(3) == 1 then t[key] = nil end
        at = key and at or 0
      end
    end
  end
end
assert(pairs {} == next and next({ 1, 2, 3 }, 1.0) == 2 and next({ 1 }, -5) == 1)
fails("invalid key", next, { a = 1 }, 0 / 0)

do -- A table whose keys have been sorted still lets go of them.
  local weak, kept = setmetatable({}, { __mode = "k" }), {}
  for i = 1, 100 do kept[i] = {} weak[kept[i]] = i end
  same(keys_by(pairs(weak)), kept, "weak keys")
  kept = { kept[7], kept[70] }
  collectgarbage()
  same(keys_by(pairs(weak)), kept, "weak keys left")
end

local proxy = setmetatable({}, { __pairs = function() return ipairs { 7 } end })
same(keys_by(pairs(proxy)), { 1 }, "__pairs")

for _, size in ipairs { 0, 1, 2, 9, 64, 65, 2000 } do -- Sorting is stable.
  local items, numbers = {}, {}
  for i = 1, size do items[i], numbers[i] = { rank = math.random(5), place = i }, math.random() end
  table.sort(items, function(a, b) return a.rank < b.rank end)
  for i = 2, size do
    local a, b = items[i - 1], items[i]
    assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)
  end
  local expected = table.move(numbers, 1, size, 1, {})
  plain.table.sort(expected)
  table.sort(numbers)
  same(numbers, expected, "sort")
end
fails("attempt to compare", table.sort, { 1, "a" })

do -- No address or real time shows.
  local a, b = {}, {}
  assert(tostring(a):match("^table: 0x0000%x%x%x%x$") and tostring(a) ~= tostring(b))
  assert(("%d%% %s %p %p"):format(1, a, a, 1)
    == "1% " .. tostring(a) .. tostring(a):sub(7) .. " (null)")
  assert(tostring(print):match("^function: 0x0000%x%x%x%x$"))
  assert(os.clock() == 0 and os.date("%Y-%m-%d %H") == "2000-01-01 00")
  assert(os.time { year = 2000, month = 1, day = 1, hour = 0 } == os.time())
end

do -- A large table stays in order while keys come and go between the steps of `next`.
  math.randomseed(7)
  for round = 1, 24 do
    local all, t, range = {}, {}, 40 * round
    for i = 1, range do
      all[i] = round % 3 > 0 and i <= range // 2 and i or ("key %04d"):format(i)
    end
    local function present_after(index)
      repeat index = index + 1 until index > range or t[all[index]] ~= nil
      return all[index]
    end
    local at = 0
    for step = 1, 600 do
      for _ = 1, step % 100 == 0 and 90 or math.random(0, 3) do
        t[all[math.random(range)]] = math.random(5) > round % 4 and step or nil
      end
      at = math.random(3) == 1 and math.random(0, range) or at
      local key = next(t, all[at])
      assert(key == present_after(at), "the key that follows")
      assert(next(t) == present_after(0), "the first key")
      if key and step % 2 == 0 then t[next(t)] = nil end
      repeat at = at + 1 until all[at] == key
      at = key and at or 0
    end
  end
end

for _, size in ipairs { 15, 31, 63, 100, 255 } do -- The least key, while keys come and go.
  local t, waiting = {}, {}
  for step = 1, 1000 do
    while #waiting < size + step % 3 do
      local key = ("key %d"):format(math.random(9999))
      if not t[key] then t[key], waiting[#waiting + 1] = key, key end
    end
    plain.table.sort(waiting)
    assert(next(t) == waiting[1], "the least key")
    for _ = 1, math.random(3) do
      t[table.remove(waiting, pick { 1, math.random(#waiting) })] = nil
    end
  end
  same(keys_by(pairs(t)), waiting, "the keys that are left")
end

do -- Random numbers keep to their range, and repeat from a seed.
  local seen = {}
  for _ = 1, 200 do seen[math.random(-1, 1)] = true end
  same(keys_by(pairs(seen)), { -1, 0, 1 }, "range")
  math.randomseed(0.5)
  local first = math.random(math.mininteger, math.maxinteger)
  math.randomseed(0.5)
  assert(first == math.random(math.mininteger, math.maxinteger))
  fails("interval is empty", math.random, 2, 1)
end

local function outcome(ok, ...) return ok and table.pack(true, ...) or { false } end

do -- The functions that were written anew agree with Lua's own on random input.
  local pieces = { "a", "b", "1", " ", ".", "%a", "%D", "%s", "%z", "%.", "[ab]", "[^a-c]",
    "*", "+", "-", "?", "(", ")", "()", "(a*)", "(.-)", "%1", "%b()", "%f[%w]", "^", "$", "%", "[",
    "]", "[]%d-]", "\0" }
  local letters = { "a", "a", "b", "1", " ", "(", ")", ".", "-", "]", "\0" }
  local replacements = { "", "<%0>", "%1%%", "%2", "%", { a = 1, b = false }, string.upper, type }
  local function compose(list, most)
    local parts = {}
    for i = 1, math.random(0, most) do parts[i] = pick(list) end
    return table.concat(parts)
  end
  local function all_matches(library, ...)
    local found = {}
    for a, b in library.gmatch(...) do found[#found + 1] = a .. "," .. (b or "") end
    return table.concat(found, ";")
  end
  for _ = 1, 10000 do
    local text, pattern, n = compose(letters, 8), compose(pieces, 5), math.random(-4, 5)
    local function agree(name, ...)
      same(outcome(pcall(string[name], text, ...)), outcome(pcall(plain.string[name], text, ...)),
        ("%s %q %q"):format(name, text, pattern))
    end
    agree("find", pattern, n, n == 2)
    agree("match", pattern, n)
    agree("gsub", pattern, pick(replacements), n > -2 and n or nil)
    agree("rep", n, pattern)
    same(outcome(pcall(all_matches, string, text, pattern, n)),
      outcome(pcall(all_matches, plain.string, text, pattern, n)), "gmatch " .. pattern)

    local ours, theirs = { text:byte(1, -1) }, { text:byte(1, -1) }
    local name, m, k = pick { "insert", "remove", "move" }, math.random(0, 6), math.random(0, 6)
    local arguments = { n, m, name == "move" and k or nil }
    local ok, result = pcall(table[name], ours, unpack(arguments))
    local plain_ok, plain_result = pcall(plain.table[name], theirs, unpack(arguments))
    assert(ok == plain_ok and (name ~= "remove" or not ok or result == plain_result), name)
    for i = -5, 20 do assert(ours[i] == theirs[i], name) end
  end
end

do -- The interpreter's shortcuts answer as the functions do, which pcall reaches without them.
  local values = table.pack(0, -0.0, 0.5, -0.5, 1, 1.0, -3, 2 ^ 52, 2 ^ 52 - 0.5, 0.5 - 2 ^ 52,
    2 ^ 53, (1 << 53) + 1, 2 ^ 63, -2 ^ 63, math.maxinteger, math.mininteger, math.huge, -math.huge,
    0 / 0, "2.5", "two", true, {}, nil)
  local function shown(ok, ...)
    local results = table.pack(...)
    for i = 1, results.n do
      if math.type(results[i]) then results[i] = ("%q"):format(results[i]) end
    end
    return ok and results or { "refused" }
  end
  local function agree(what, call, ...)
    local function directly(...)
      local results = table.pack(call(...))
      return unpack(results, 1, results.n)
    end
    local ours, theirs = shown(pcall(directly, ...)), shown(pcall(call, ...))
    assert(ours.n == theirs.n, what)
    same(ours, theirs, what)
  end
  for _, name in ipairs { "abs", "ceil", "cos", "floor", "max", "min", "sin", "sqrt" } do
    agree(name, math[name])
    for i = 1, values.n do
      agree(name, math[name], values[i])
      for j = 1, values.n do agree(name, math[name], values[i], values[j]) end
    end
    for _ = 1, 2000 do
      local function any() return (math.random() - 0.5) * 10 ^ math.random(-2, 6) end
      agree(name, math[name], unpack({ any(), any(), any() }, 1, math.random(3)))
    end
  end

  local next_item = ipairs {}
  local endless = setmetatable({ 1 }, { __index = function(_, index) return index end })
  for _, list in ipairs { {}, { 1, false, nil, 4 }, { [1] = 1, [0] = 0 }, endless, "text", 7 } do
    agree("ipairs", ipairs, list)
    for i = 1, values.n do agree("next item", next_item, list, values[i]) end
    for index = -1, 4 do agree("next item", next_item, list, index) end
  end
  agree("ipairs", ipairs)

  local whole, second, third = math.floor(2.5, 7, 8)
  assert(whole == 2 and second == nil and third == nil)
end

do -- A method is found wherever Lua would find it.
  local function class_of(parent) return setmetatable({}, { __index = parent }) end
  local root = { name = function() return "root" end }
  local child = class_of(root)
  local object = class_of(child)
  assert(child:name() == "root" and object:name() == "root")
  function child.name() return "child" end
  assert(object:name() == "child")
  child.name = nil
  assert(child:name() == "root" and object:name() == "root")
  child.name = false
  fails("method 'name'", function() object:name() end)
  assert(class_of(function(_, key) return function() return key end end):name() == "name")
  fails("method 'absent'", function() object:absent() end)
  fails("index a nil value", function() object.absent:name() end)
  local heir = root
  for _ = 1, 8 do
    heir = class_of(heir)
    assert(heir:name() == "root")
  end
  local circle = {}
  setmetatable(circle, { __index = circle })
  fails("chain too long", function() circle:name() end)
end

do -- A field is read and cleared as Lua's manual says, through any chain of tables and functions.
  local function by_the_manual(object, key)
    while true do
      local value, parent = rawget(object, key), rawget(getmetatable(object) or {}, "__index")
      if value ~= nil or parent == nil then return value end
      if type(parent) == "function" then return parent(object, key) end
      object = parent
    end
  end
  local LONG = ("long"):rep(20)
  local function itself(object) return object end
  for _ = 1, 2000 do
    local object = pick { {}, itself, setmetatable({}, {}) }
    for _ = 1, math.random(7) do
      local metatable = { __index = object }
      object = setmetatable({}, metatable)
      for _, key in ipairs { "a", "b", 1, LONG } do
        if math.random(4) == 1 then object[key] = pick { false, 0, "text" } end
        if math.random(6) == 1 then object[key] = nil end
      end
      if math.random(12) == 1 then metatable.__index = nil end
    end
    assert(rawequal(object.a, by_the_manual(object, "a")))
    for _, key in ipairs { "b", "absent", 1, LONG } do
      assert(rawequal(object[key], by_the_manual(object, key)))
    end
  end

  assert(setmetatable({}, { __index = "text" }).len == ("").len)
  fails("attempt to index a number", function() return setmetatable({}, { __index = 1 }).a end)
  local pausing = setmetatable({}, { __index = setmetatable({}, { __index = coroutine.yield }) })
  local read = coroutine.wrap(function() return pausing.a end)
  assert(select(2, read()) == "a" and read("answer") == "answer")

  local cleared
  local watched = setmetatable({}, { __newindex = function(_, key) cleared = key end })
  watched.absent = nil
  assert(cleared == "absent")
  fails("attempt to index a boolean", function() (cleared == nil).absent = nil end)
  fails("index is nil", function() ({})[watched.absent] = nil end)
end

do -- `==` agrees with `rawequal`, but for `__eq`.
  local function long() return ("long"):rep(20) end
  local values = table.pack(nil, true, false, 1, 1.0, 0 / 0, "1", "text", long(), long(), id, {},
    print, long, userdata)
  for i = 1, values.n do
    local a = values[i]
    for j = 1, values.n do assert((a == values[j]) == rawequal(a, values[j])) end
    assert((a == "text") == rawequal(a, "text") and (a == nil) == rawequal(a, nil))
    assert((a == true) == rawequal(a, true) and (a == 1.5 - 0.5) == rawequal(a, 1))
  end
  assert(setmetatable({}, { __eq = function() return true end }) == {})
end

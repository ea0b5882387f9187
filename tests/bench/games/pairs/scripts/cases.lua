-- Each case makes its data and returns the work of one tick. They are plain Lua.
local function filled(count, key_of)
  local t = {}
  for i = 1, count do t[key_of(i)] = i end
  return t
end

local function itself(i) return i end
local function word(i) return "item_" .. i * 7919 % 100003 end

local function sum(t)
  local total = 0
  for _, value in pairs(t) do total = total + value end
  return total
end

local function repeated(times, key_of, work)
  return function(count)
    local t = filled(count, key_of)
    return function()
      for _ = 1, times do work(t) end
    end
  end
end

local function drained(key_of)
  return function(count)
    return function()
      local t = filled(count, key_of)
      while next(t) do t[next(t)] = nil end
    end
  end
end

local function swap_a_key(t)
  if t.left then t.left, t.right = nil, 1 else t.left, t.right = 1, nil end
end

return {
  { "pairs, 10 times over a map", repeated(10, word, sum) },
  { "pairs, 10 times over an array", repeated(10, itself, sum) },
  { "pairs over as many records of 8 fields", function(count)
    local records = {}
    for i = 1, count do
      records[i] = { x = i, y = 0, vx = 1, vy = 2, health = 3, age = 4, speed = 5, damage = 6 }
    end
    return function()
      for i = 1, count do sum(records[i]) end
    end
  end },
  { "pairs, 10 times over a map that changes", repeated(10, word, function(t)
    swap_a_key(t)
    sum(t)
  end) },
  { "pairs that returns at once, 100 times", repeated(100, word, function(t)
    for key in pairs(t) do if key then return end end
  end) },
  { "next(t), 100 times", repeated(100, word, next) },
  { "next(t), 100 times on a map that changes", repeated(100, word, function(t)
    swap_a_key(t)
    next(t)
  end) },
  { "a map as a queue: 1,000 keys taken by next and replaced", function(count)
    local t, added = filled(count, word), count
    return function()
      for _ = 1, 1000 do
        added = added + 1
        t[next(t)] = nil
        t[word(added)] = added
      end
    end
  end },
  { "filling a map and draining it by next", drained(word) },
  { "filling an array and draining it by next", drained(itself) },
}

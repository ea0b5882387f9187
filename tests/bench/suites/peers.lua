-- Each workload of peers/ as a Troupe game, beside the other engines.
-- Arguments: workloads to run, and a factor for the counts: ./dev bench peers horde pile 0.5
local bench = require "bench"
local harness = require "harness"

-- Mesa then does all but the drawing itself, which stands in for a machine with a graphics card.
local CARD = { GALLIUM_NOOP = "1", TROUPE_RENDERER = "opengl" }
local NO_CARD = {}

-- `also` has other Troupe games that do the same work. Those with a `screen` draw in a window.
-- `also_packed` adds the game with its developer tools off, as `troupe pack` leaves it.
local WORKLOADS = {
  { name = "horde", count = 5000, peers = { "LÖVE", "Godot" }, also = { "horde_std" } },
  { name = "churn", count = 6000 },
  { name = "pile", count = 2000 },
  { name = "think", count = 10000, peers = { "LÖVE", "Godot", "bare Lua 5.4" } },
  { name = "survivors", count = 2000, also = { "survivors_std" } },
  { name = "sprites", count = 10000, screen = CARD, also = { "sprites_movers", "sprites_tweens" } },
  { name = "sprites", count = 10000, screen = NO_CARD, ticks = 100 },
  { name = "particles", count = 10000, screen = CARD },
  { name = "shapes", count = 500, screen = CARD },
  { name = "tilemap_far", count = 1000, screen = CARD },
  { name = "text_ttf", count = 200, screen = CARD },
  { name = "hooks", count = 500, screen = CARD, also_packed = true },
  { name = "danmaku", count = 3600, screen = CARD },
  { name = "towers", count = 1000, screen = CARD },
  { name = "farm", count = 1000, screen = CARD },
}
local TICKS = 300

local PEER_COMMANDS = {
  ["LÖVE"] = { "love", "tests/bench/peers/love" },
  Godot = {
    "godot3-server", "--path", "tests/bench/peers/godot", "--fixed-fps", 60, "-s", "main.gd",
  },
  ["bare Lua 5.4"] = { "lua5.4", "tests/bench/peers/bare.lua" },
}

local function run_peer(peer, workload, count, options)
  local words = { table.unpack(PEER_COMMANDS[peer]) }
  table.move({ workload.name, count, workload.ticks or TICKS }, 1, 3, #words + 1, words)
  if workload.screen then words[#words + 1] = "window" end
  local result = bench.measure(words, options)
  for key, number in result.out:gmatch('"([%w_]+)":([-%d.]+)') do result[key] = tonumber(number) end
  return result
end

local function without_tools(folder)
  local path = folder .. "/game.xml"
  harness.write(path, (harness.read(path):gsub("<Game", '<Game developer_tools="false"')))
  return folder
end

local function contenders(workload, count, options)
  local list = {}
  local function add_game(name, folder)
    list[#list + 1] = {
      name = name,
      run = function() return bench.play(folder, workload.ticks or TICKS, options) end,
    }
  end
  add_game("Troupe", bench.game(workload.name, count))
  for _, game in ipairs(workload.also or {}) do
    add_game("Troupe, " .. game, bench.game(game, count))
  end
  if workload.also_packed then
    add_game("Troupe, tools off", without_tools(bench.game(workload.name, count)))
  end
  for _, peer in ipairs(workload.peers or { "LÖVE" }) do
    list[#list + 1] = {
      name = peer,
      run = function() return run_peer(peer, workload, count, options) end,
    }
  end
  return list
end

-- The engines take turns, so that a slow spell of the machine falls on all of them.
local function compare(workload, count, rows)
  local display <close> = workload.screen and harness.display() or nil
  local options = { window = display ~= nil, env = display and display.env }
  for name, value in pairs(workload.screen or {}) do options.env[name] = value end
  local list = contenders(workload, count, options)
  for _ = 1, bench.rounds do
    for _, contender in ipairs(list) do table.insert(contender, contender.run()) end
  end
  local ours = bench.middle(list[1], "mean_ms")
  for _, contender in ipairs(list) do
    local result = bench.middle(contender, "mean_ms")
    rows[#rows + 1] = {
      workload.name .. (workload.screen == NO_CARD and ", no card" or ""), count, contender.name,
      bench.figure(result.mean_ms), bench.figure(result.p99_ms),
      ("%.0f"):format(result.megabytes), ("%.1f"):format(result.checksum),
      ("%.2f"):format(result.mean_ms / ours.mean_ms),
    }
  end
end

local chosen, factor = {}, 1
for _, word in ipairs { ... } do
  if tonumber(word) then factor = tonumber(word) else chosen[word] = true end
end

local rows = {}
for _, workload in ipairs(WORKLOADS) do
  if chosen[workload.name] or not next(chosen) then
    compare(workload, math.floor(workload.count * factor), rows)
  end
end
bench.table("Beside the peers",
  { "Workload", "Count", "Engine", "Mean ms", "99th ms", "Peak MB", "Checksum", "Time / Troupe's" },
  rows)

-- What the benchmark suites share. README.md says how to add one.
local harness = require "harness"

local bench = { WARM_UP = 60, rounds = tonumber(os.getenv("BENCH_ROUNDS")) or 3 }

local function checked(result)
  assert(result.status == 0, ("exit status %d\n%s"):format(result.status, result.err))
  return result
end

--- Runs a program, and adds its `seconds` and peak `megabytes` to the result.
function bench.measure(words, options)
  local report = harness.temporary()
  local script = [[start=$EPOCHREALTIME; /usr/bin/time -o "$0" -f %M "$@" || exit
    echo "$start $EPOCHREALTIME" >>"$0"]]
  local timed = { "bash", "-c", script, report, table.unpack(words) }
  local result = checked(harness.exec(timed, options))
  local kilobytes, start, finish = harness.read(report):gsub(",", "."):match("(%d+)%s+(%S+) (%S+)")
  result.megabytes, result.seconds = kilobytes / 1024, finish - start
  return result
end

--- Of several results, the middle one by `field`.
function bench.middle(results, field)
  table.sort(results, function(a, b) return a[field] < b[field] end)
  return results[(#results + 1) // 2]
end

--- The middle run of a whole command, by time.
function bench.command(words, options)
  local results = {}
  for i = 1, bench.rounds do results[i] = bench.measure(words, options) end
  return bench.middle(results, "seconds")
end

--- The folder in which `./dev dist` puts a target's runtime.
function bench.runtime(target)
  return harness.binary:match("(.*)/") .. "/runtimes/" .. target
end

--- A copy of games/NAME in which `require "count"` gives `count`. If the game has a generate.lua,
--- that returns a function from the count to more files, such as a level.
function bench.game(name, count)
  local source = "tests/bench/games/" .. name
  local folder = harness.folder()
  checked(harness.exec { "cp", "-r", source .. "/.", folder })
  harness.write(folder .. "/scripts/count.lua", ("return %d\n"):format(count))
  if harness.exists(source .. "/generate.lua") then
    for path, bytes in pairs(dofile(source .. "/generate.lua")(count)) do
      harness.write(folder .. "/" .. path, bytes)
    end
  end
  return folder
end

--- Plays a game for the warm-up and then `ticks`. Options: window (else headless), env, arguments,
--- and binary (else the usual one).
--- Returns { mean_ms, p99_ms, max_ms, megabytes, checksum, out }. The checksum is what the function
--- returned by the game's scripts/checksum.lua gives.
function bench.play(folder, ticks, options)
  options = options or {}
  local timings = harness.temporary()
  local words = { options.binary or harness.binary, folder, "--ticks", bench.WARM_UP + ticks,
    "--timings", timings, table.unpack(options.arguments or {}) }
  if not options.window then words[#words + 1] = "--headless" end
  if harness.exists(folder .. "/scripts/checksum.lua") then
    table.move({ "--eval", "require('checksum')()" }, 1, 2, #words + 1, words)
  end
  local result = bench.measure(words, options)
  local all, total = {}, 0
  for line in io.lines(timings) do all[#all + 1] = tonumber(line) end
  local times = table.move(all, bench.WARM_UP + 1, #all, 1, {})
  for _, time in ipairs(times) do total = total + time end
  table.sort(times)
  result.mean_ms, result.max_ms = total / #times, times[#times]
  result.p99_ms = times[math.ceil(#times * 0.99)]
  result.checksum = tonumber(result.out:match("([^\n]*)\n$") or "")
  return result
end

--- The middle of several `play`s, by mean tick.
function bench.play_rounds(folder, ticks, options)
  local results = {}
  for i = 1, bench.rounds do results[i] = bench.play(folder, ticks, options) end
  return bench.middle(results, "mean_ms")
end

--- The whole ticks in which games/saves saves to a slot and loads from it, disk included. Options:
--- env and binary. Returns { save_ms, load_ms, plain_ms, kibibytes }.
function bench.saves(count, options)
  local ROUND = 20 -- ticks: the game saves halfway through each, and loads at its end
  local timings, save, times = harness.temporary(), harness.temporary(), {}
  bench.measure({ options and options.binary or harness.binary, bench.game("saves", count),
    "--headless", "--timings", timings, "--ticks", ROUND * (bench.rounds + 2), "--save", save },
    options)
  for line in io.lines(timings) do times[#times + 1] = tonumber(line) end
  local function middle_tick(phase)
    local ticks = {}
    for tick = phase, #times, ROUND do ticks[#ticks + 1] = { ms = times[tick] } end
    return bench.middle(ticks, "ms").ms
  end
  return { save_ms = middle_tick(ROUND // 2), load_ms = middle_tick(ROUND),
    plain_ms = middle_tick(5), kibibytes = #harness.read(save) // 1024 }
end

-- The question after each edit is answered once the reload is over. With --ticks the game keeps no
-- rewind points, whose memory would hide that of the reloads.
local EDITOR = [=[
  coproc GAME { exec "$1" run "$2" --headless --ticks 999999999999; }
  ask() { echo "'ready'" >&"${GAME[1]}"; until [[ $line == *ready* ]]; do answer; done; line=; }
  answer() { read -r -t 60 line <&"${GAME[0]}" || exit; }
  text=$(<"$2/$3")
  ask
  for ((i = 1; i <= $4; i++)); do
    start=$EPOCHREALTIME
    echo "${text/31415/$i}" >"$2/$3"
    answer
    ask
    echo "$start $EPOCHREALTIME $(awk '/VmRSS/ { print $2 }' "/proc/$GAME_PID/status")"
  done
  echo "world.quit()" >&"${GAME[1]}"
  wait]=]

--- Saves one file of a running game again and again, with 1, 2, 3… in place of its 31415. Each edit
--- must make the game print a line. Returns { ms, early_megabytes, late_megabytes }: the middle
--- time from a save to the end of its reload, and memory after a fifth of the edits and after all.
function bench.edits(folder, path, count)
  local out = bench.measure({ "bash", "-c", EDITOR, "-", harness.binary, folder, path, count }).out
  local samples = {}
  for start, finish, kilobytes in out:gsub(",", "."):gmatch("(%S+) (%S+) (%d+)") do
    samples[#samples + 1] = { ms = (finish - start) * 1000, megabytes = kilobytes / 1024 }
  end
  local early, late = samples[count // 5].megabytes, samples[count].megabytes
  return { ms = bench.middle(samples, "ms").ms, early_megabytes = early, late_megabytes = late }
end

--- Prints a Markdown table. Each row is a list of cells.
function bench.table(title, headings, rows)
  local widths = {}
  local all = { headings, table.unpack(rows) }
  for _, row in ipairs(all) do
    for i, cell in ipairs(row) do widths[i] = math.max(widths[i] or 3, utf8.len(tostring(cell))) end
  end
  local rule = {}
  for i, width in ipairs(widths) do rule[i] = ("-"):rep(width) end
  table.insert(all, 2, rule)
  print("\n## " .. title .. "\n")
  for _, row in ipairs(all) do
    local cells = {}
    for i, width in ipairs(widths) do
      local cell = tostring(row[i] or "")
      cells[i] = cell .. (" "):rep(width - utf8.len(cell))
    end
    print("| " .. table.concat(cells, " | ") .. " |")
  end
end

--- Three significant digits, without an exponent.
function bench.figure(number)
  local decimals = number == 0 and 0 or 2 - math.floor(math.log(math.abs(number), 10))
  return ("%." .. math.min(math.max(decimals, 0), 6) .. "f"):format(number)
end

return bench

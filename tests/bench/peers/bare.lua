-- Usage: lua5.4 bare.lua think COUNT TICKS. LÖVE's program, which needs only a clock, in plain Lua.
package.path = arg[0]:gsub("bare.lua$", "love/?.lua")
collectgarbage("incremental")
love = { timer = { getTime = os.clock } }
arg = { "bare", table.unpack(arg) }
require "main"
love.run()

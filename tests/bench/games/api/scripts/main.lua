local case = require("cases")[require "case"]
local ids, selves = {}, {}

local Driver = component "Driver" {}

function Driver:init()
  for i = 1, require "count" do
    local id = world.spawn(case.type or "Subject", i * 37 % 1000, i * 91 % 997, { name = "n" .. i })
    local subject = id:get("Subject") or {}
    subject.place, subject.name = id:get("Position"), id:name()
    ids[i], selves[i] = id, subject
    if case.setup then case.setup(id, subject) end
  end
end

function Driver:update()
  if case.once then case.once() end
  local each = case.each
  for i = 1, each and #ids or 0 do each(ids[i], selves[i], i) end
end

world.spawn("Driver")

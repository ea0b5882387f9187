local harness = require "tests.e2e.harness"

describe("prop.table { as_written = true }", function()
  it("keeps order, mixed text and strings", function()
    local game = harness.folder {
      ["game.xml"] = "<Game/>",
      ["actors/spy.xml"] = [[<Actor type="Spy"><Talker><Scene>
        <Say who="007">Go <b>now</b> <i>1.50</i>, &amp; run</Say>
        <Wait for="true"/>
        <Say>yes</Say>
      </Scene></Talker></Actor>]],
      ["scripts/talker.lua"] = [[
        component "Talker" { props = { scene = prop.table { as_written = true } } }
        function show(node)
          if type(node) == "string" then return ("%q"):format(node) end
          local parts = {}
          for key, value in pairs(node.attributes) do parts[#parts + 1] = key .. show(value) end
          for _, child in ipairs(node.children) do parts[#parts + 1] = show(child) end
          return node.name .. "(" .. table.concat(parts) .. ")"
        end]],
    }
    local result = harness.troupe { "run", game, "--headless", "--ticks", 1,
      "--eval", "print(show(world.spawn('Spy'):get('Talker').scene))" }
    assert.equal('Scene(Say(who"007""Go "b("now")" "i("1.50")", & run")Wait(for"true")Say("yes"))',
      result.out:match("[^\n]*"), result.err)
  end)
end)

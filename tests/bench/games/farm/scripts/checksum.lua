return function() return world.data.chores end

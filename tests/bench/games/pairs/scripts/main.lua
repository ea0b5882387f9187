local Driver = component "Driver" {}

Driver.update = require("cases")[require "case"][2](require "count")

world.spawn("Driver")

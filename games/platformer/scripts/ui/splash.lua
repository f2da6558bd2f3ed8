local fx = require("lib.fx")
local journey = require("lib.journey")

---@class Splash: Entity
local Splash = { seconds = 1.6 }

local function move_on()
  journey.go("scenes/title.json")
end

function Splash:start()
  fx.sound("splash")
  self:after(self.seconds, move_on)
end

function Splash.update()
  if input.pressed("ui_accept") or input.pressed("pause") then move_on() end
end

return Splash

local fx = require("lib.fx")

---@class Pause: Entity
local Pause = {}

function Pause.start()
  fx.sound("blip")
end

function Pause.update()
  if input.pressed("quit") then
    scene.change("scenes/title.json")
  elseif input.pressed("pause") then
    scene.pop()
  end
end

return Pause

---@class Pause: Entity
local Pause = {}

function Pause:start()
  self:child("heading").widget.text = scene.arguments()
  self:on("go on", function() scene.pop(1) end)
end

return Pause

---@class Pause: Entity
local Pause = {}

function Pause:start()
  self:on("resume", function() scene.pop() end)
end

function Pause.update()
  audio.duck("music", 0.35, 0.1)
  if ui.took_input() then return end -- A button may have left this scene already.
  if input.pressed("pause") or ui.cancelled() then scene.pop() end
end

return Pause

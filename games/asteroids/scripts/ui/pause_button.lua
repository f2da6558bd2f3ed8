-- Covers the game with the pause scene, under which the engine draws it but does not tick it.

---@class PauseButton: Entity
local PauseButton = {}

function PauseButton:start()
  self:on("game_over", function() self:destroy() end)
end

function PauseButton.update()
  if input.pressed("pause") then scene.push("scenes/pause.json") end
end

return PauseButton

---@class Effect: Entity
local Effect = {}

function Effect:on_animation_end()
  self:destroy()
end

return Effect

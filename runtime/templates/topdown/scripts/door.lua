---@class Door: Entity
local Door = {}

-- Any function of a script is a method of its entity, which other scripts may call.
function Door:open()
  self.animation:play("open")
  world.find("camera").camera:shake(2, 0.5)
end

function Door:on_animation_end()
  self:remove("collider")
end

return Door

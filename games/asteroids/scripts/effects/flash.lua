---@class Flash: Entity
local Flash = { seconds = 0.35 }

function Flash:start()
  self:tween(self.sprite, { alpha = 0 }, self.seconds, { ease = "out_quad", on_complete = self.destroy })
end

return Flash

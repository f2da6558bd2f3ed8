-- Goes back and forth. Its body is kinematic, so it carries the hero however it is moved.
---@class Platform: Entity
local Platform = { dx = 0, dy = 0, seconds = 2.5 }

function Platform:start()
  local far_end = { x = self.transform.x + self.dx, y = self.transform.y + self.dy }
  self:tween(self.transform, far_end, self.seconds, { ease = "in_out_sine", yoyo = true, loop = true })
end

return Platform

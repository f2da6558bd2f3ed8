-- Goes back and forth. Its body is kinematic, so it pushes and carries whatever it meets.
---@class Piston: Entity
local Piston = { dx = 0, dy = 0, seconds = 2, ease = "in_out_sine" }

function Piston:start()
  local far_end = { x = self.transform.x + self.dx, y = self.transform.y + self.dy }
  self:tween(self.transform, far_end, self.seconds, { ease = self.ease, yoyo = true, loop = true })
end

return Piston

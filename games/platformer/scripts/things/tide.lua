-- Lowers and raises the layers that hold the sea, which is drawn at high water. Their group's custom
-- properties set these. A raft is a platform with the same travel and time, and so keeps in step.
---@class Tide: Entity
local Tide = { ebb = 64, seconds = 4.5 }

function Tide:start()
  local low_water = { y = self.transform.y + self.ebb }
  self:tween(self.transform, low_water, self.seconds, { ease = "in_out_sine", yoyo = true, loop = true })
end

return Tide

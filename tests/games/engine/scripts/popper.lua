-- Leaves its scene a moment after it starts.
---@class Popper: Entity
local Popper = {}

function Popper:start()
  self:after(0.05, function() scene.pop() end)
end

return Popper

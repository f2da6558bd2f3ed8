-- Stops the arrows that come from the front.
---@class Shield: Patrol
local Shield = { brace_seconds = 0.3 }

---@param arrow Arrow
---@return boolean
function Shield:blocks(arrow)
  if arrow.direction == self.direction then return false end
  self.animation:play("block", true)
  self:after(self.brace_seconds, function()
    if not self.defeated then self.animation:play("walk") end
  end)
  return true
end

return Shield

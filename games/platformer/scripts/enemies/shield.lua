-- Stops the arrows that come from the front.
---@class Shield: Patrol
local Shield = { brace_seconds = 0.3 }

---@param arrow Arrow
---@return boolean
function Shield:blocks(arrow)
  if arrow.direction == self.direction then return false end
  self.fsm:send("block")
  return true
end

return Shield

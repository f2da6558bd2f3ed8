---@class Coin: Entity
local Coin = {}

---@param other Entity
function Coin:on_trigger_enter(other)
  if other.name ~= "hero" then return end
  -- Whoever cares listens for this, so a coin need not know of the score.
  events.emit("collected")
  self:remove("collider")
  self:tween(self.transform, { y = self.transform.y - 14 }, 0.3, { ease = "out_quad" })
  self:tween(self.sprite, { alpha = 0 }, 0.3, { on_complete = self.destroy })
end

return Coin

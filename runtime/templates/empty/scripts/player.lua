-- A script returns a table. Its values are properties, which a scene may override, and the engine
-- calls its functions by name. `self` is the entity.
---@class Player: Entity
local Player = { speed = 60 }

---@param dt number Seconds since the last tick.
function Player:update(dt)
  local transform = self.transform
  transform.x = transform.x + input.axis("left", "right") * self.speed * dt
  transform.y = transform.y + input.axis("up", "down") * self.speed * dt
end

return Player

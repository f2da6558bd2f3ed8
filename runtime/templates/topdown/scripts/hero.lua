-- A script returns a table. Its values are properties, which a prefab or a field in LDtk may
-- override, and the engine calls its functions by name. `self` is the entity.
---@class Hero: Entity
local Hero = { speed = 80, facing = "down" }

function Hero:update()
  local x, y = input.axis("left", "right"), input.axis("up", "down")
  local length = math.sqrt(x * x + y * y)
  local speed = self.speed / math.max(length, 1) -- No faster on a diagonal.
  self.character.vx, self.character.vy = x * speed, y * speed
  if length > 0 then
    self.facing = math.abs(x) >= math.abs(y) and "side" or y < 0 and "up" or "down"
    self.sprite.flip_x = self.facing == "side" and x < 0
  end
  self.animation:play((length > 0 and "walk_" or "idle_") .. self.facing)
end

return Hero

-- Walks to and fro, turning at walls, drops and spikes.
---@class Patrol: Enemy
local Patrol = { speed = 24, direction = -1 }

local GROUND = { layers = { "default" }, triggers = true }

---@return boolean
function Patrol:must_turn()
  if self.character.on_wall then return self.character.wall_normal_x * self.direction < 0 end
  local x = self.transform.x + self.direction * (self.collider.width / 2 + 1)
  local feet = self.transform.y + self.collider.height / 2
  -- Far enough down to find a slope that falls away from under its heels.
  local ahead = physics.raycast(x, feet - 8, x, feet + self.collider.width + 2, GROUND)
  local level_drop = ahead and ahead.normal_x == 0 and ahead.y > feet + 15
  return not ahead or level_drop or (ahead.tile ~= nil and ahead.tile.collision == "trigger")
end

function Patrol:walk()
  if self.character.on_floor and self:must_turn() then self.direction = -self.direction end
  self.character.vx = self.direction * self.speed
  self.sprite.flip_x = self.direction < 0
end

return Patrol

-- A swept trigger. Whatever it can meet is a wall, or has a method `take_hit(damage)`.
local fx = require("lib.fx")

---@class Shot: Entity
local Shot = { damage = 1, speed = 560, pierces = false }

function Shot:start()
  local angle = self.transform.rotation
  self.body.vx, self.body.vy = self.speed * math.cos(angle), self.speed * math.sin(angle)
end

---@param other Enemy|Hull
---@param contact Contact
function Shot:on_trigger_enter(other, contact)
  if not other.tilemap then
    other:take_hit(self.damage)
    if self.pierces then return end
  elseif self.light then
    self:teleport(contact.x + 6 * contact.normal_x, contact.y + 6 * contact.normal_y)
    fx.sparks(self, self.light.color, 7)
  end
  self:destroy()
end

return Shot

-- Hangs until the hero passes below, then swoops to the hero's height and flutters closer.
local maths = require("lib.maths")

---@class Bat: Enemy
local Bat = { sight = 84, speed = 38, dive_speed = 80 }

function Bat:start()
  self.hero = world.find("hero")
  self.home_x, self.home_y = self.transform.x, self.transform.y
  self:on("hero_revived", function()
    if not self.defeated then self:roost() end
  end)
end

function Bat:roost()
  self.awake = false
  self.body.vx, self.body.vy = 0, 0
  self:teleport(self.home_x, self.home_y)
  self.animation:play("hang")
end

---@param dt number
function Bat:update(dt)
  if self.defeated then return end
  local dx = self.hero.transform.x - self.transform.x
  local dy = self.hero.transform.y - self.transform.y
  self.awake = self.awake or (math.abs(dx) < self.sight and dy > 0 and dy < self.sight)
  if self.awake then
    local body = self.body
    body.vx = maths.approach(body.vx, maths.side(dx) * self.speed, 60 * dt)
    body.vy = maths.clamp(dy * 2.5, -self.speed, self.dive_speed) + math.sin(game.time * 7) * 18
    self.sprite.flip_x = body.vx < 0
    self.animation:play("fly")
  end
end

return Bat

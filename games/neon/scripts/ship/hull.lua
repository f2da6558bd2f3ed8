-- Lives. A hit costs one, and blasts away whatever is near.
local fx = require("lib.fx")

---@class Hull: Entity
local Hull = { lives = 3, safe_seconds = 2, safe_until = 0, blast = 110 }

function Hull:take_hit()
  if game.time < self.safe_until then return end
  self.lives, self.safe_until = self.lives - 1, game.time + self.safe_seconds
  events.emit("hurt", self)
  events.emit("jolt", 9)
  fx.sparks(self, self.light.color, self.lives > 0 and 70 or 220)
  fx.halo(self, "#ffffff")
  audio.play("assets/audio/hurt.ogg")
  for _, near in ipairs(physics.overlap_circle(self.transform.x, self.transform.y, self.blast,
    { layers = { "enemy" }, triggers = true })) do
    ---@cast near Enemy
    near:take_hit(3)
  end
  if self.lives == 0 then self:destroy() end
end

function Hull:update()
  if game.time < self.safe_until then
    self.sprite.alpha = game.tick % 12 < 6 and 0.35 or 1
    return
  end
  self.sprite.alpha = 1
  -- Asked in each tick, since an enemy may have come while the ship was safe.
  if physics.overlap_circle(self.transform.x, self.transform.y, 8, { layers = { "enemy" }, triggers = true })[1] then
    self:take_hit()
  end
end

return Hull

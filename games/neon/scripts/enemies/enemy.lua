-- Lunges at the nearest ship on each beat. Its agent finds the way round the walls.
local fx = require("lib.fx")
local music = require("lib.music")

---@class Enemy: Entity
local Enemy = { health = 1, pace = 60, spin = 0, points = 0, brood = 0, flash = 1 }

function Enemy:start()
  self:choose_target()
  self:on("beat", function() self:choose_target() end)
end

function Enemy:choose_target()
  local nearest = math.huge
  for _, ship in ipairs(world.tagged("ship")) do
    local distance = (ship.transform.x - self.transform.x) ^ 2 + (ship.transform.y - self.transform.y) ^ 2
    if distance < nearest then nearest, self.agent.target = distance, ship end
  end
end

---@param damage integer
function Enemy:take_hit(damage)
  if not self.alive then return end
  self.health, self.flash = self.health - damage, 1
  local color = self.light.color
  fx.sparks(self, color, self.health > 0 and 10 or 46)
  fx.sound(self.health > 0 and "hit" or "burst", self)
  if self.health > 0 then return end
  fx.halo(self, color)
  for _ = 1, self.brood do
    world.spawn("prefabs/enemies/darter.json", { transform = { x = self.transform.x, y = self.transform.y } })
  end
  events.emit("jolt", 2 + self.brood)
  events.emit("slain", self)
  self:destroy()
end

function Enemy:update(dt)
  local agent, transform, kick = self.agent, self.transform, music.kick()
  agent.speed = self.pace * (0.6 + 1.6 * kick)
  transform.scale_x, transform.scale_y = 1 + 0.18 * kick, 1 + 0.18 * kick
  if self.spin ~= 0 then
    transform.rotation = transform.rotation + self.spin * (1 + 4 * kick) * dt
  elseif agent.status == "moving" or agent.status == "blocked" then
    local turn = (math.atan(agent.vy, agent.vx) - transform.rotation + math.pi) % (2 * math.pi) - math.pi
    transform.rotation = transform.rotation + turn * math.min(1, 12 * dt)
  end
  if self.flash > 0 then
    self.flash = math.max(0, self.flash - 5 * dt)
    self.shader:set("flash", self.flash)
  end
end

return Enemy

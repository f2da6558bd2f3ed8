-- Zigzags across the view once, shooting at the ship.
local chance = require("lib.chance")
local fx = require("lib.fx")
local neon = require("lib.neon")
local palette = require("lib.palette")

---@class Saucer: Entity
---@field spread number How far a bolt may stray from its aim, in radians.
local Saucer = { direction = 1, speed = 110, bolt_speed = 250, spread = 0.4, points = 500, climb = 0 }

local WIDTH, HEIGHT = view.size()
local MARGIN = 36

function Saucer:start()
  self.outline = self.collider.points
  self:teleport(self.direction > 0 and -MARGIN or WIDTH + MARGIN, chance.between(0.2, 0.8) * HEIGHT)
  self:every(1.1, self.swerve)
  self:every(1.25, self.fire)
  self:every(0.25, function() fx.sound("saucer", self) end)
end

---@param dt number
function Saucer:update(dt)
  local body = self.body
  body.vx = self.direction * self.speed
  body.vy = body.vy + (self.climb - body.vy) * 5 * dt
  if math.abs(self.transform.x - WIDTH / 2) > WIDTH / 2 + MARGIN + 1 then self:destroy() end
end

---It does not wrap, so it turns back from the top and the bottom.
function Saucer:swerve()
  local y = self.transform.y
  self.climb = 70 * math.random(y < 130 and 0 or -1, y > HEIGHT - 130 and 0 or 1)
end

function Saucer:fire()
  local ship, x, y = world.find("ship"), self.transform.x, self.transform.y
  if not ship or x < 0 or x > WIDTH then return end
  local aim = math.atan(ship.transform.y - y, ship.transform.x - x) + chance.between(-self.spread, self.spread)
  world.spawn("prefabs/bolt.json", {
    transform = { x = x, y = y },
    body = { vx = math.cos(aim) * self.bolt_speed, vy = math.sin(aim) * self.bolt_speed },
  })
  fx.sound("bolt", self)
end

---@param by Entity
function Saucer:take_hit(by)
  if not self.alive then return end
  if by:has_tag("player") then events.emit("scored", self.points) end
  fx.explode(self, palette.saucer, 4)
  fx.sound("wreck", self, 1.5)
  self:destroy()
end

function Saucer:draw()
  draw.z(1)
  draw.polygon(self.outline, "#24081a")
  neon.outline(self.outline, palette.saucer)
  neon.line(-10, -5, 10, -5, palette.saucer, 0.7)
  for lamp = -1, 1 do
    local lit = (game.tick // 8 - lamp * self.direction) % 3 == 0
    neon.dot(lamp * 9, 2, 9, palette.gold, lit and 1 or 0.35)
  end
end

return Saucer

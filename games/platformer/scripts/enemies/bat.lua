-- What a bat does in the states of scripts/states/bat.lua.
local maths = require("lib.maths")

---@class Bat: Enemy
local Bat = { sight = 84, speed = 38, dive_speed = 80 }

function Bat:start()
  self.hero = world.find("hero")
  self.home_x, self.home_y = self.transform.x, self.transform.y
  self:on("hero_revived", function() self.fsm:send("hero_revived") end)
end

function Bat:roost()
  self.body.vx, self.body.vy = 0, 0
  self:teleport(self.home_x, self.home_y)
end

---@return number dx
---@return number dy
function Bat:way_to_hero()
  return self.hero.transform.x - self.transform.x, self.hero.transform.y - self.transform.y
end

---@return boolean
function Bat:sees_hero()
  local dx, dy = self:way_to_hero()
  return math.abs(dx) < self.sight and dy > 0 and dy < self.sight
end

---Dives to the hero's height, and flutters closer.
---@param dt number
function Bat:swoop(dt)
  local body = self.body
  local dx, dy = self:way_to_hero()
  body.vx = maths.approach(body.vx, maths.side(dx) * self.speed, 60 * dt)
  body.vy = maths.clamp(dy * 2.5, -self.speed, self.dive_speed) + math.sin(game.time * 7) * 18
  self.sprite.flip_x = body.vx < 0
end

return Bat

-- The Warden, who keeps the lantern. These are his moves, and scripts/states/boss.lua has their order.
local fx = require("lib.fx")
local maths = require("lib.maths")

---@class Boss: Enemy
---@field gate Gate|false The scene gives it one.
local Boss = { title = "The Warden", gate = false, walk_speed = 34, leap_speed = 400, orb_speed = 95 }

function Boss:start()
  self.hero = world.find("hero") --[[@as Life]]
  self.home_x, self.home_y = self.transform.x, self.transform.y
  self.leaps = 0
  self:face_hero()
  self:on("hero_revived", function()
    if not self.fsm:is("waiting", "defeated") then self:stand_down() end
  end)
end

---@return boolean
function Boss:is_hero_inside()
  return self.hero.transform.x > self.gate.transform.x + 32 and self.hero:is_playing()
end

function Boss:begin_fight()
  self.gate:close()
  fx.music("boss")
  events.emit("boss_fight", self)
end

function Boss:stand_down()
  self.fsm:go("waiting")
  self.gate:open()
  self.health.hp = self.health.max
  self.character.vx = 0
  self:teleport(self.home_x, self.home_y)
  events.emit("clear_orbs")
  events.emit("boss_fight", nil)
end

---No sniping through the doorway, and none while he is in the air.
---@return boolean
function Boss:blocks()
  return self.fsm:is("waiting") or not self.character.on_floor
end

---@return boolean
function Boss:is_angry()
  return self.health.hp <= self.health.max / 2
end

function Boss:face_hero()
  self.direction = maths.side(self.hero.transform.x - self.transform.x)
  self.sprite.flip_x = self.direction < 0
end

---At half health he throws three orbs at once.
function Boss:throw()
  local x, y = self.transform.x + self.direction * 17, self.transform.y - 4
  local aim = math.atan(self.hero.transform.y - y, self.hero.transform.x - x)
  for _, spread in ipairs(self:is_angry() and { -0.45, 0, 0.45 } or { 0 }) do
    world.spawn("prefabs/orb.json", {
      transform = { x = x, y = y },
      body = { vx = math.cos(aim + spread) * self.orb_speed, vy = math.sin(aim + spread) * self.orb_speed },
    })
  end
  fx.sound("boss_throw")
end

function Boss:leap()
  self.leaps = self.leaps + 1
  self:face_hero()
  local _, gravity = physics.gravity()
  local flight_seconds = 2 * self.leap_speed / gravity
  self.character.vx = maths.clamp((self.hero.transform.x - self.transform.x) / flight_seconds, -170, 170)
  self.character.vy = -self.leap_speed
end

---@return boolean
function Boss:is_on_ground()
  return self.character.on_floor and self.transform.y >= self.home_y - 1
end

function Boss:land()
  self.character.vx = 0
  fx.sound("boss_land")
  fx.shake(4)
  fx.burst("dust", self.transform.x - 14, self.transform.y + 11)
  fx.burst("dust", self.transform.x + 14, self.transform.y + 11)
end

function Boss:on_defeat()
  fx.music(nil)
  fx.shake(6)
  events.emit("clear_orbs")
  events.emit("boss_fight", nil)
  self:every(0.15, function()
    fx.burst("puff", self.transform.x + math.random(-16, 16), self.transform.y + math.random(-18, 18))
  end)
end

function Boss:on_destroy()
  world.spawn("prefabs/lantern.json", { transform = { x = self.transform.x, y = self.transform.y - 40 } })
end

return Boss

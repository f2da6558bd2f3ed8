-- The Warden, who keeps the lantern. His whole fight is one coroutine, so it reads in the order that
-- it happens. At half health he gets quicker, and throws three orbs at once.
local fx = require("lib.fx")
local maths = require("lib.maths")

---@class Boss: Enemy
---@field gate Gate|false The scene gives it one.
local Boss = { title = "The Warden", gate = false, walk_speed = 34, leap_speed = 400, orb_speed = 95 }

function Boss:start()
  self.hero = world.find("hero") --[[@as Life]]
  self.home_x, self.home_y = self.transform.x, self.transform.y
  self:face_hero()
  self:on("hero_revived", function()
    if self.fight and not self.defeated then self:stand_down() end
  end)
end

function Boss:update()
  local inside = self.hero.transform.x > self.gate.transform.x + 32
  if not self.fight and inside and self.hero:is_playing() then
    self.gate:close()
    fx.music("boss")
    events.emit("boss_fight", self)
    self.fight = self:coroutine(self.do_battle)
  end
end

function Boss:stand_down()
  self.fight:cancel()
  self.fight = nil
  self.gate:open()
  self.health.hp = self.health.max
  self.character.vx = 0
  self.animation:play("idle")
  self:teleport(self.home_x, self.home_y)
  events.emit("clear_orbs")
  events.emit("boss_fight", nil)
end

---No sniping through the doorway, and none while he is in the air.
---@return boolean
function Boss:blocks()
  return not self.fight or not self.character.on_floor
end

---@return boolean
function Boss:is_angry()
  return self.health.hp <= self.health.max / 2
end

function Boss:face_hero()
  self.direction = maths.side(self.hero.transform.x - self.transform.x)
  self.sprite.flip_x = self.direction < 0
end

function Boss:do_battle()
  self:pause(1.2)
  while true do
    self:throw()
    self:stalk()
    self:leap()
    if self:is_angry() then self:leap() end
  end
end

---@param seconds number
function Boss:pause(seconds)
  self.character.vx = 0
  self.animation:play("idle")
  self:face_hero()
  wait(self:is_angry() and seconds * 0.7 or seconds)
end

function Boss:throw()
  self:face_hero()
  self.animation:play("throw", true)
  wait(0.34) -- The frame in which he lets go.
  local x, y = self.transform.x + self.direction * 17, self.transform.y - 4
  local aim = math.atan(self.hero.transform.y - y, self.hero.transform.x - x)
  for _, spread in ipairs(self:is_angry() and { -0.45, 0, 0.45 } or { 0 }) do
    world.spawn("prefabs/orb.json", {
      transform = { x = x, y = y },
      body = { vx = math.cos(aim + spread) * self.orb_speed, vy = math.sin(aim + spread) * self.orb_speed },
    })
  end
  fx.sound("boss_throw")
  wait(0.3)
  self:pause(0.7)
end

function Boss:stalk()
  self:face_hero()
  self.animation:play("walk")
  self.character.vx = self.direction * self.walk_speed
  wait(1.1)
  self:pause(0.3)
end

function Boss:leap()
  self.animation:play("land", true) -- A crouch, as a warning.
  wait(0.45)
  self:face_hero()
  local _, gravity = physics.gravity()
  local flight_seconds = 2 * self.leap_speed / gravity
  self.character.vx = maths.clamp((self.hero.transform.x - self.transform.x) / flight_seconds, -170, 170)
  self.character.vy = -self.leap_speed
  self.animation:play("leap")
  repeat
    self.character:drop_through() -- He is too heavy for the planks.
    wait()
  until self.character.on_floor and self.transform.y >= self.home_y - 1
  self.character.vx = 0
  self.animation:play("land", true)
  fx.sound("boss_land")
  fx.shake(4)
  fx.burst("dust", self.transform.x - 14, self.transform.y + 11)
  fx.burst("dust", self.transform.x + 14, self.transform.y + 11)
  wait(0.4)
  self:pause(0.6)
end

function Boss:on_defeat()
  self.fight:cancel()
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

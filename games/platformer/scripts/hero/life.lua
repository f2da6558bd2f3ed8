-- Being hurt, stomping on enemies, dying and coming back.
local fx = require("lib.fx")

---@class Life: Hero
local Life = { safe_seconds = 1.4, stomp_speed = 230 }

local ENEMIES = { layers = { "enemy" }, triggers = true }

function Life:start()
  local bounds = assert(world.find("map").tilemap.bounds)
  self.bottom = bounds[2] + bounds[4]
  self.safe_until = 0
  self.feet_before = self.transform.y + 8
end

-- After physics, so that it judges where everything has got to.
function Life:late_update()
  local x, y = self.transform.x, self.transform.y
  if self:is_playing() then
    for _, enemy in ipairs(physics.overlap_box(x, y, 8, 16, ENEMIES)) do
      self:meet(enemy --[[@as Enemy]])
    end
    if y > self.bottom + 16 then self.fsm:go("dead") end
  end
  self.feet_before = y + 8
end

---@return boolean
function Life:is_playing()
  return not self.fsm:is("dead", "cheering")
end

---@param enemy Enemy
function Life:meet(enemy)
  local from_above = self.feet_before <= enemy.transform.y and self.transform.y + 8 > self.feet_before
  if from_above and enemy.stompable then
    fx.sound("stomp")
    enemy:take_hit()
    self:launch(self:controls().down("jump") and self.jump_speed or self.stomp_speed)
  elseif not enemy:is_reeling() then
    self:hurt(enemy.transform.x)
  end
end

---@param _ Entity
---@param contact Contact
function Life:on_trigger_enter(_, contact)
  if not contact.tile or not self:is_playing() then return end
  if contact.tile:has_tag("deadly") then
    fx.burst("puff", contact.x, contact.y - 8)
    self.fsm:go("dead")
  elseif contact.tile:has_tag("spikes") then
    self:hurt(self.transform.x + self.facing)
    -- Even when it does no harm, so that the hero cannot stand on them.
    if contact.y > self.transform.y then self:launch(self.stomp_speed) end
  end
end

---@param from_x number Where the blow came from.
function Life:hurt(from_x)
  if game.time < self.safe_until or not self:is_playing() then return end
  self.health.hp = self.health.hp - 1
  if self.health.hp == 0 then return self.fsm:go("dead") end
  self.safe_until = game.time + self.safe_seconds
  self.fsm:go("stunned", from_x)
end

---@param x number
---@param y number
function Life:revive(x, y)
  self:teleport(x, y)
  self.fsm:go("walking")
  self.character.vx, self.character.vy = 0, 0
  self.health.hp = self.health.max
  self.safe_until = game.time + self.safe_seconds
  self.facing = 1
end

function Life:heal()
  self.health.hp = math.min(self.health.hp + 1, self.health.max)
  fx.sound("heart")
end

return Life

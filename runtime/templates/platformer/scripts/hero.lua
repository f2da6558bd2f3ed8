-- A script returns a table. Its values are properties, which a prefab or a scene may override, and
-- the engine calls its functions by name. `self` is the entity.
---@class Hero: Entity
local Hero = {
  speed = 100,
  jump_speed = 315,
  coyote_seconds = 0.1, -- A jump still works for this long after running off a ledge.
}

function Hero:start()
  local bounds = assert(world.find("map").tilemap.bounds)
  self.left, self.right, self.bottom = bounds[1], bounds[1] + bounds[3], bounds[2] + bounds[4]
  self.camera.bounds = bounds
  self.home_x, self.home_y = self.transform.x, self.transform.y
  self.since_floor = math.huge
end

---@param dt number Seconds since the last tick.
function Hero:update(dt)
  local character = self.character
  character.vx = input.axis("left", "right") * self.speed
  self.since_floor = character.on_floor and 0 or self.since_floor + dt
  if input.pressed("jump") and self.since_floor <= self.coyote_seconds then
    character.vy = -self.jump_speed
    self.since_floor = math.huge
  elseif input.released("jump") and character.vy < 0 then
    character.vy = character.vy / 2 -- Letting go early makes a lower jump.
  end
end

-- This comes after physics, so it sees where the hero has got to.
function Hero:late_update()
  local character, transform = self.character, self.transform
  transform.x = math.max(self.left + 5, math.min(transform.x, self.right - 5))
  if transform.y > self.bottom + 16 then self:respawn() end
  if character.vx ~= 0 then self.sprite.flip_x = character.vx < 0 end
  self.animation:play(not character.on_floor and "jump" or character.vx ~= 0 and "run" or "idle")
end

---@param _ Entity
---@param contact Contact
function Hero:on_trigger_enter(_, contact)
  if contact.tile and contact.tile:has_tag("deadly") then self:respawn() end
end

function Hero:respawn()
  self:teleport(self.home_x, self.home_y)
  self.character.vy = 0
  self.camera:shake(3)
end

return Hero

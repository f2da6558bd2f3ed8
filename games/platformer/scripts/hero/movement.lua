-- Running, jumping and climbing. The engine's character does the colliding; this only decides on a
-- velocity, as scripts/states/hero.lua asks.
local fx = require("lib.fx")
local maths = require("lib.maths")

---@class Hero: Entity
---@field tape Tape? Given by the demo.
local Hero = {
  speed = 105,
  acceleration = 900,
  air_acceleration = 650,
  jump_speed = 312,
  fastest_fall = 340,
  climb_speed = 62,
  coyote_seconds = 0.1, -- A jump still works for this long after running off a ledge,
  buffer_seconds = 0.12, -- and one that is pressed this early waits for the landing.
}

function Hero:start()
  local map = world.find("map") --[[@as Entity]]
  -- A map from Tiled has several layers, and the ladders and planks are in this one.
  self.map = (map.tilemap:find_layer("Ground") or map).tilemap
  self.facing = 1
  self.since_floor = math.huge
  self.since_jump_pressed = math.huge
end

---@return Tape|engine.input controls The player's, unless the demo is playing.
function Hero:controls()
  return self.tape or input
end

---@param dt number
function Hero:update(dt)
  local character = self.character
  self.since_floor = character.on_floor and 0 or self.since_floor + dt
  self.since_jump_pressed = self:controls().pressed("jump") and 0 or self.since_jump_pressed + dt
  character.vy = math.min(character.vy, self.fastest_fall)
end

---@param direction number From -1 to 1.
---@param dt number
function Hero:run(direction, dt)
  local character = self.character
  local acceleration = character.on_floor and self.acceleration or self.air_acceleration
  local speed = self:is_pushing() and self.speed / 2 or self.speed
  character.vx = maths.approach(character.vx, direction * speed, acceleration * dt)
  if direction ~= 0 then self.facing = maths.side(direction) end
end

---@return boolean
function Hero:is_pushing()
  local character = self.character
  return character.on_floor and character.on_wall and character.vx * character.wall_normal_x < 0
end

function Hero:steer_jump()
  local character = self.character
  if self.since_jump_pressed <= self.buffer_seconds and self.since_floor <= self.coyote_seconds then
    if self:controls().down("down") and self:is_on_one_way() then
      self.since_jump_pressed, self.since_floor = math.huge, math.huge
      character:drop_through()
    else
      self:jump()
    end
  elseif self.jumping and (character.vy >= 0 or not self:controls().down("jump")) then
    -- Letting go early makes a lower jump.
    self.jumping = false
    character.vy = math.max(character.vy, character.vy * 0.45)
  end
end

---@return boolean
function Hero:is_on_one_way()
  local floor = self.character.floor
  if floor and floor.collider then return floor.collider.one_way end
  local tile = self:tile_at(9)
  return tile ~= nil and tile.collision == "one_way"
end

function Hero:jump()
  self:launch(self.jump_speed)
  self.jumping = true
  self.since_jump_pressed = math.huge
  fx.sound("jump", 0.8)
end

---Throws the hero upwards, with no way to cut it short.
---@param speed number
function Hero:launch(speed)
  self.fsm:send("let_go")
  self.character.vy = -speed
  self.jumping = false
  self.since_floor = math.huge
end

---@param below number Pixels from the hero's centre.
---@return Tile?
function Hero:tile_at(below)
  return self.map:tile(self.map:cell_at(self.transform.x, self.transform.y + below))
end

---@param below number
---@return boolean
function Hero:has_ladder_at(below)
  local tile = self:tile_at(below)
  return tile ~= nil and tile:has_tag("ladder")
end

function Hero:reach_for_ladder()
  local going_up = self:controls().down("up") and not self.jumping and self:has_ladder_at(0)
  local going_down = self:controls().down("down") and self.character.on_floor and self:has_ladder_at(9)
  if going_up or going_down then self.fsm:send("grab", going_up and -1 or 1) end
  if going_down then self.character:drop_through() end
end

function Hero:climb()
  local character = self.character
  character.vy = self:controls().axis("up", "down") * self.climb_speed
  if self:controls().pressed("jump") then
    self:jump()
  elseif character.on_floor or not (self:has_ladder_at(8) or self:has_ladder_at(0)) then
    self.fsm:send("let_go")
  end
end

return Hero

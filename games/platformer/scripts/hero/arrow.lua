-- An arrow breaks bricks, and sticks in soft walls to make a step. Anything else that cares to be
-- shot has a method `take_arrow(arrow)`.
local fx = require("lib.fx")

---@class Arrow: Entity
local Arrow = { direction = 1, speed = 320, flight_seconds = 0.55, stuck_seconds = 5 }

function Arrow:start()
  self.body.vx = self.direction * self.speed
  self.sprite.flip_x = self.direction < 0
  self.flight = self:after(self.flight_seconds, self.destroy)
end

---@param other Entity|Enemy|Target
---@param contact Contact
function Arrow:on_trigger_enter(other, contact)
  local tile = contact.tile
  if self.stuck then return end
  if other.take_arrow then
    other:take_arrow(self)
    self:destroy()
  elseif tile and tile:has_tag("brick") then
    other.tilemap:set(contact.col, contact.row, tile.number and 0 or ".") -- A map from Tiled has numbers.
    fx.burst("debris", other.tilemap:cell_center(contact.col, contact.row))
    fx.sound("brick")
    self:destroy()
  elseif tile and tile:has_tag("soft") and contact.normal_x ~= 0 then
    self:stick(contact.x)
  elseif tile and (tile.collision == "solid" or tile.collision == "slope") then
    self:glance(contact)
  elseif not tile and not other.collider.trigger and not other.collider.one_way then
    self:glance(contact)
  end
end

---@param contact Contact
function Arrow:glance(contact)
  fx.burst("spark", contact.x, contact.y)
  fx.sound("arrow_block", 0.6)
  self:destroy()
end

---@param wall_x number
function Arrow:stick(wall_x)
  self.stuck = true
  self.flight:cancel()
  self:remove("body")
  self:add("collider", { width = 16, height = 2, layer = "ledge", trigger = false, one_way = true })
  self.transform.x = wall_x - self.direction * 5
  self.transform.y = math.floor(self.transform.y + 0.5)
  self.animation:play("stuck")
  fx.sound("arrow_hit")
  self:tween(self.sprite, { alpha = 0.2 }, 0.125, {
    delay = self.stuck_seconds - 1, yoyo = true, loop = 8, on_complete = self.destroy,
  })
end

return Arrow

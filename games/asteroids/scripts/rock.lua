-- Physics moves, turns and bounces a rock. This draws it and breaks it.
local chance = require("lib.chance")
local fx = require("lib.fx")
local neon = require("lib.neon")
local palette = require("lib.palette")
local rocks = require("lib.rocks")

---@class Rock: Entity
local Rock = { size = 3, pace = 1, calm_spin = 3 }

function Rock:start()
  -- Reading a list from a component copies it, so keep one to draw from.
  self.outline = self.collider.points
end

function Rock:update()
  -- A glancing blow can set a small rock whirling too fast to make out, so drag calms it to a tumble.
  self.body.angular_drag = math.abs(self.body.angular_velocity) > self.calm_spin and 2 or 0
end

---@param by Entity A bullet, or what flew into it.
function Rock:take_hit(by)
  if not self.alive then return end
  if by:has_tag("player") then events.emit("scored", rocks.SIZES[self.size].points) end
  fx.explode(self, palette.rock, self.size)
  fx.sound("crack", self, 1.9 - self.size * 0.38)
  self:destroy()
  if self.size > 1 then self:split(math.atan(by.body.vy, by.body.vx)) end
end

---The pieces start clear of each other, and part to either side of the blow.
---@param blow number The direction that it came in.
function Rock:split(blow)
  local size = self.size - 1
  local gap = rocks.SIZES[size].radius
  for side = -1, 1, 2 do
    local across = blow + side * math.pi / 2
    local x, y = self.transform.x + math.cos(across) * gap, self.transform.y + math.sin(across) * gap
    local piece = rocks.spawn(size, x, y, blow + side * chance.between(0.6, 1.6), self.pace)
    piece.body.vx, piece.body.vy = piece.body.vx + self.body.vx / 3, piece.body.vy + self.body.vy / 3
  end
end

---@param other Entity
---@param contact Contact
function Rock:on_collision_enter(other, contact)
  -- Both rocks hear of it, and one set of sparks is enough.
  if other:has_tag("rock") and self.id < other.id then
    fx.sparks(contact.x, contact.y, palette.rock, 4, 110)
    fx.sound("knock", self, 1.6 - self.size * 0.25, 0.5)
  end
end

function Rock:draw()
  draw.polygon(self.outline, palette.rock_fill)
  neon.outline(self.outline, palette.rock)
end

return Rock

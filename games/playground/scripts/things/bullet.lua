-- Shows the strength of its first blow, and a streak, since it is too fast to see otherwise.
local palette = require("lib.palette")

---@class Bullet: Entity
local Bullet = {}

function Bullet:start()
  self.from_x, self.from_y = self.transform.x, self.transform.y
  self:after(3, self.destroy)
end

---@param other Entity
---@param contact Contact
function Bullet:on_collision_enter(other, contact)
  if self.struck then return end
  self.struck, self.impulse = other, contact.impulse
  world.spawn("prefabs/burst.json", {
    transform = { x = contact.x, y = contact.y },
    properties = { caption = ("%.0f"):format(contact.impulse), size = 8 + math.sqrt(contact.impulse) },
  })
end

function Bullet:draw()
  if self.struck then return end
  local x, y = self.transform:to_local(self.from_x, self.from_y)
  draw.line(0, 0, x, y, { color = palette.amber, alpha = 0.5, line_width = 3 })
end

return Bullet

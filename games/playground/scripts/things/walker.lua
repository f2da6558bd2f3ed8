-- Walks and jumps. Steps, slopes, lifts and shoving are the character component's work.
local palette = require("lib.palette")

---@class Walker: Entity
local Walker = { speed = 190, jump_speed = 400, facing = 1, crushes = 0 }

function Walker:start()
  self.home_x, self.home_y = self.transform.x, self.transform.y
end

function Walker:update()
  local character, direction = self.character, input.axis("left", "right")
  character.vx = direction * self.speed
  if direction ~= 0 then self.facing = direction end
  if character.on_floor and input.pressed("act") then character.vy = -self.jump_speed end
end

function Walker:on_crushed()
  self.crushes = self.crushes + 1
  world.spawn("prefabs/burst.json", {
    transform = { x = self.transform.x, y = self.transform.y },
    properties = { caption = "Crushed!", size = 50 },
  })
  self:teleport(self.home_x, self.home_y)
end

function Walker:draw()
  draw.circle(self.facing * 3 - 3.5, -9, 2.5, palette.paper)
  draw.circle(self.facing * 3 + 3.5, -9, 2.5, palette.paper)
end

return Walker

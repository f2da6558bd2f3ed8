-- A ring that spreads and fades, with a caption.
local palette = require("lib.palette")

---@class Burst: Entity
local Burst = { caption = "", size = 20, age = 0 }

function Burst:start()
  self:tween(self, { age = 1 }, 0.9, { on_complete = function() self:destroy() end })
end

function Burst:draw()
  local radius = self.size * (1 - (1 - self.age) ^ 4)
  draw.z(8)
  draw.circle(0, 0, radius, { color = palette.paper, alpha = 1 - self.age, fill = false, line_width = 2 })
  draw.text(self.caption, 0, -26 - 24 * self.age, {
    color = palette.amber, outline = palette.night, alpha = 1 - self.age ^ 4, align = "center", scale = 2,
  })
end

return Burst

-- A line of glowing words.
local font = require("lib.font")
local palette = require("lib.palette")

---@class Label: Entity
local Label = { words = "", size = 12, align = "center", tint = "ship", glow = 1, pulses = false }

function Label:start()
  if self.pulses then self:tween(self, { glow = 0.4 }, 0.7, { ease = "in_out_sine", yoyo = true, loop = true }) end
end

function Label:draw()
  draw.z(10)
  if self.glow > 0 then font.write(self.words, self.size, self.align, palette[self.tint], self.glow) end
end

return Label

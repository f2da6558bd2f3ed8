-- The table of controls.
local palette = require("lib.palette")

---@class Controls: Entity
local Controls = {}

local COLUMNS = {
  { -104, "Move, climb", "Arrows or WASD", "Stick or D-pad" },
  { -14, "Jump", "Space or Z", "A button" },
  { 56, "Shoot", "X or J", "X button" },
  { 120, "Pause", "Escape", "Start" },
}
local COLORS = { palette.gold, palette.paper, palette.mist }

function Controls.draw()
  draw.z(1)
  draw.rect(-160, 0, 320, 38, palette.shade)
  for _, column in ipairs(COLUMNS) do
    for row, color in ipairs(COLORS) do
      draw.text(column[row + 1], column[1], row * 11 - 8, { color = color, align = "center" })
    end
  end
end

return Controls

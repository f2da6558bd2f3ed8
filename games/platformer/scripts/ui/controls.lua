-- The table of controls, as the player has set them.
local palette = require("lib.palette")

---@class Controls: Entity
local Controls = {}

local COLUMNS = {
  { x = -96, title = "Move", actions = { "left", "right" } },
  { x = -4, title = "Jump", actions = { "jump" } },
  { x = 58, title = "Shoot", actions = { "shoot" } },
  { x = 120, title = "Pause", actions = { "pause" } },
}
local COLORS = { palette.gold, palette.paper, palette.mist }

---The first control of each action, on a pad or else off it.
---@param actions string[]
---@param on_pad boolean
---@return string
local function describe(actions, on_pad)
  local names = {}
  for _, action in ipairs(actions) do
    for _, control in ipairs(input.bindings(action)) do
      if (control:match("^pad:") ~= nil) == on_pad then
        names[#names + 1] = ui.control_name(control)
        break
      end
    end
  end
  return table.concat(names, ", ")
end

function Controls:read_bindings()
  self.columns = {}
  for index, column in ipairs(COLUMNS) do
    self.columns[index] = { column.title, describe(column.actions, false), describe(column.actions, true) }
  end
end

Controls.start = Controls.read_bindings
Controls.on_resume = Controls.read_bindings

function Controls:draw()
  draw.z(1)
  draw.rect(-160, 0, 320, 38, palette.shade)
  for index, lines in ipairs(self.columns) do
    for row, color in ipairs(COLORS) do
      draw.text(lines[row], COLUMNS[index].x, row * 11 - 8, { color = color, align = "center" })
    end
  end
end

return Controls

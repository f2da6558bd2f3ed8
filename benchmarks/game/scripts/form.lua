-- Fills its widget with 200 rows of four widgets each.
---@class Form: Entity
local Form = {}

function Form:start()
  for row = 1, 200 do
    world.spawn({
      widget = { layout = "row" },
      children = {
        { widget = { type = "label", text = "Setting number " .. row, fill_x = true } },
        { widget = { type = "slider", value = row / 200 } },
        { widget = { type = "toggle", text = "Enabled" } },
        { widget = { type = "button", text = "Reset" } },
      },
    }):set_parent(self)
  end
end

return Form

-- A button for each item. Pressing one emits "chose" with its words, for the scene's own script to act on.
---@class Menu: Entity
local Menu = { items = {} }

function Menu:start()
  self:offer(self.items)
end

---@param items string[]
function Menu:offer(items)
  self.items = items
  for _, old in ipairs(self:children()) do
    old:destroy()
  end
  for _, item in ipairs(items) do
    world.spawn({ name = item, widget = { type = "button", text = item, on_press = "chose" } }):set_parent(self)
  end
end

function Menu:draw()
  local button = ui.focused()
  if not button then return end
  local _, _, width = ui.bounds(self)
  local x = (width - draw.measure(button.widget.text)) // 2 - 14 + math.sin(game.time * 7) * 1.5
  draw.image("assets/images/arrow.png", x, button.transform.y + 8, { source = { 0, 0, 16, 8 } })
end

return Menu

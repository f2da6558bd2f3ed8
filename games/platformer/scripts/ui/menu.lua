-- A list to choose from. It emits "chose" with the item, for the scene's own script to act on.
local fx = require("lib.fx")
local palette = require("lib.palette")

---@class Menu: Entity
local Menu = { items = { "" }, spacing = 13 }

function Menu:start()
  self.selected = 1
end

function Menu:update()
  local step = (input.pressed("down") and 1 or 0) - (input.pressed("up") and 1 or 0)
  if step ~= 0 then
    self.selected = (self.selected - 1 + step) % #self.items + 1
    fx.play("menu_move")
  elseif input.pressed("confirm") then
    fx.play("menu_select")
    events.emit("chose", self.items[self.selected])
  end
end

function Menu:draw()
  draw.z(1)
  for index, item in ipairs(self.items) do
    local y = (index - 1) * self.spacing
    local selected = index == self.selected
    local color = selected and palette.gold or palette.paper
    draw.text(item, 0, y, { color = color, outline = palette.ink, align = "center" })
    if selected then
      local x = -draw.measure(item) // 2 - 14 + math.sin(game.time * 7) * 1.5
      draw.image("assets/images/arrow.png", x, y + 5, { source = { 0, 0, 16, 8 } })
    end
  end
end

return Menu

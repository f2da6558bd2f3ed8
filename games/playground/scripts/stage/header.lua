-- Shows the scene's title and hint, and handles the keys that change scene.
local palette = require("lib.palette")
local tour = require("lib.tour")

---@class Header: Entity
local Header = { title = "", hint = "" }

function Header.update()
  if input.pressed("next") then tour.go(1) end
  if input.pressed("previous") then tour.go(-1) end
  if input.pressed("restart") then scene.reload() end
end

function Header:draw()
  draw.rect(0, 0, 960, 60, palette.shade("slate", 0.18))
  draw.rect(0, 60, 960, 2, palette.shade("slate", 0.6))
  draw.text(self.title, 20, 7, { color = palette.amber, scale = 2 })
  draw.text(self.hint, 20, 32, { color = palette.mist, scale = 2 })
  draw.text("P previous    N next    R restart", 740, 13, { color = palette.mist, align = "right" })
  for index = 1, #tour.SCENES do
    draw.circle(795 + index * 10, 18, 3, index == tour.place() and palette.amber or palette.slate)
  end
end

return Header

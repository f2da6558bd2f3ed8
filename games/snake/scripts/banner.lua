---@class Banner: Entity
local Banner = {}

function Banner.update()
  if input.pressed("restart") then scene.change("scenes/play.json") end
end

function Banner.draw()
  draw.rect(-77, -29, 154, 58, "#3d5a6c")
  draw.rect(-76, -28, 152, 56, "#10171f")
  draw.text(game.state.verdict, 0, -19, { align = "center", scale = 2, color = "#f2f5ea" })
  draw.text("Space to play again", 0, 9, { align = "center", color = "#9db4c0" })
end

return Banner

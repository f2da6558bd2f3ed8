---@class Score: Entity
local Score = { points = 0 }

function Score:start()
  self.best = (save.read("score") or { best = 0 }).best
  self:on("ate", function() self.points = self.points + 1 end)
  self:on("ended", function()
    if self.points > self.best then
      self.best = self.points
      save.write("score", { best = self.best })
    end
  end)
end

function Score:draw()
  draw.text("SCORE " .. self.points, 14, 9, "#f2f5ea")
  draw.text("BEST " .. self.best, 306, 9, { align = "right", color = "#ffd166" })
  local snake = world.find("snake") --[[@as Snake]]
  if snake.state == "waiting" then
    draw.text("SNAKE", 160, 44, { align = "center", scale = 3, color = "#7ddf64", shadow = "#10171f" })
    draw.text("Press an arrow key", 160, 132, { align = "center", color = "#9db4c0" })
  end
end

return Score

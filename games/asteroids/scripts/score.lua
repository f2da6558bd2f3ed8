-- Adds up the points, awards extra lives, and saves the high score.
local high_score = require("lib.high_score")

---@class Score: Entity
local Score = { score = 0, best = 0, points_for_a_life = 10000 }

function Score:start()
  self.best = high_score.read()
  self:on("scored", function(points)
    local earned = self.score // self.points_for_a_life
    self.score = self.score + points
    self.best = math.max(self.best, self.score)
    if self.score // self.points_for_a_life > earned then events.emit("extra_life") end
  end)
  -- A write waits for the disk, so it is kept for when the action stops.
  self:on("game_over", function()
    world.spawn("prefabs/game_over.json", { properties = { record = high_score.offer(self.score) } })
  end)
end

---A game that is given up still counts.
function Score:on_unload()
  high_score.offer(self.score)
end

return Score

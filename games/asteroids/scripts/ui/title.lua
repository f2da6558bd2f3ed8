local chance = require("lib.chance")
local high_score = require("lib.high_score")
local rocks = require("lib.rocks")

---@class Title: Entity
---@field child fun(self: Title, name: string): Label
local Title = {}

-- Size, x and y: around the words, so that they start out clear.
local SCENERY = {
  { 3, 110, 380 }, { 3, 850, 330 }, { 3, 880, 60 }, { 2, 90, 110 }, { 2, 750, 470 }, { 2, 240, 270 },
  { 1, 330, 50 }, { 1, 720, 250 }, { 1, 210, 490 },
}

function Title:start()
  local best = high_score.read()
  self:child("best").words = best > 0 and "HIGH SCORE " .. best or ""
  for _, rock in ipairs(SCENERY) do
    rocks.spawn(rock[1], rock[2], rock[3], chance.angle(), 0.4)
  end
end

function Title.update()
  if input.pressed("confirm") then scene.change("scenes/play.json") end
  if input.pressed("quit") then game.quit() end
end

return Title

local fx = require("lib.fx")
local journey = require("lib.journey")

---@class GameOver: Entity
local GameOver = {}

function GameOver:start()
  fx.music("game_over", false)
  self:on("chose", function(item)
    if item == "Try again" then journey.begin(game.state.level) else journey.go("scenes/title.json") end
  end)
end

return GameOver

local fx = require("lib.fx")
local journey = require("lib.journey")

---@class Title: Entity
local Title = {}

function Title:start()
  fx.music("title")
  self:tween(self.transform, { y = self.transform.y + 3 }, 1.4, { ease = "in_out_sine", yoyo = true, loop = true })
  local progress = journey.load()
  local menu = world.find("menu") --[[@as Menu]]
  menu.items = progress and { "Continue", "New game", "Quit" } or { "Start", "Quit" }
  self:on("chose", function(item)
    if item == "Quit" then
      game.quit()
    elseif item == "Continue" then
      ---@cast progress -nil
      journey.begin(progress.level, progress.score)
    else
      journey.begin()
    end
  end)
end

return Title

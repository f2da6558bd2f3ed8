local fx = require("lib.fx")
local journey = require("lib.journey")
local options = require("lib.options")

---@class Title: Entity
local Title = {}

function Title:start()
  fx.music("title")
  self:tween(self.transform, { y = self.transform.y + 3 }, 1.4, { ease = "in_out_sine", yoyo = true, loop = true })
  local progress = journey.load()
  local menu = world.find("menu") --[[@as Menu]]
  menu:offer(progress and { "Continue", "New game", "Options", "Quit" } or { "Start", "Options", "Quit" })
  self:on("chose", function(item)
    if item == "Quit" then
      game.quit()
    elseif item == "Options" then
      options.open()
    elseif item == "Continue" then
      ---@cast progress -nil
      journey.begin(progress.level, progress.score)
    else
      journey.begin()
    end
  end)
end

return Title

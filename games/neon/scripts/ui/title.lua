-- The title: the whole track, and enemies that roam behind the menu and throw shadows.
local music = require("lib.music")
local profile = require("lib.profile")

local ROAMERS = {
  { "chaser", 110, 300 }, { "darter", 230, 440 }, { "brute", 850, 440 }, { "sniper", 740, 260 }, { "darter", 870, 170 },
}

---@class Title: Entity
local Title = {}

function Title:start()
  music.play(#music.LAYERS)
  local kept, choice = profile.read(), self:child("quality").widget
  world.find("best").text.text = kept.best > 0 and "BEST " .. kept.best or ""
  for index, name in ipairs(choice.items) do
    if name == kept.quality then choice.selected = index end
  end
  self:on("quality", function(index)
    profile.set("quality", choice.items[index])
    local stage = world.find("stage") --[[@as Stage]]
    stage:set_quality(choice.items[index])
  end)
  for _, roamer in ipairs(ROAMERS) do
    world.spawn("prefabs/enemies/" .. roamer[1] .. ".json", {
      transform = { x = roamer[2], y = roamer[3] }, light = { intensity = 2.5 }, agent = { stop_distance = 0 },
    })
  end
end

function Title.update()
  for _, roamer in ipairs(world.tagged("enemy")) do
    if roamer.agent.status ~= "moving" then roamer.agent:move_to(math.random(60, 900), math.random(60, 480)) end
  end
end

return Title

-- What the buttons of every menu do.

---@class Menu: Entity
local Menu = {}

---@param players? integer
local function play(players)
  game.state.players = players
  scene.change("scenes/arena.json")
end

function Menu:start()
  self:on("solo", function() play(1) end)
  self:on("duet", function() play(2) end)
  self:on("again", function() play(game.state.players) end)
  self:on("title", function() scene.change("scenes/title.json") end)
  self:on("quit", function() game.quit() end)
  self:on("options", function()
    local theme = self.ui_theme
    ui.options({
      latency = true,
      actions = { "up", "down", "left", "right", "fire" },
      theme = { accent_color = theme.accent_color, panel_color = "#0c0a1c", press_sound = theme.press_sound },
    })
  end)
end

return Menu

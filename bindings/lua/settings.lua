-- The choices that the options menu saves. Unlike most files here, it runs inside the game, as the game's own do.
local settings = { SLOT = "ui.options" }

--- Only what the player has changed, so that the rest follows the game's files.
---@class Choices
---@field volume number?
---@field buses table<string, number>
---@field latency number?
---@field fullscreen boolean?
---@field bindings table<integer, table<string, string[]>> By player, where 0 is all of them.

---@param value any
---@return table
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

---@return Choices
function settings.read()
  local choices = table_or_empty(save.read(settings.SLOT))
  choices.buses = table_or_empty(choices.buses)
  choices.bindings = table_or_empty(choices.bindings)
  for player, actions in pairs(choices.bindings) do
    choices.bindings[player] = table_or_empty(actions)
  end
  return choices
end

--- An older version of the game may have saved them, so whatever no longer makes sense is passed over.
function settings.restore()
  local choices = settings.read()
  pcall(audio.volume, choices.volume)
  pcall(audio.latency, choices.latency)
  pcall(view.fullscreen, choices.fullscreen)
  for _, bus in ipairs(audio.buses()) do
    pcall(audio.bus_volume, bus, choices.buses[bus])
  end
  for player, actions in pairs(choices.bindings) do
    for action, bindings in pairs(actions) do
      if pcall(input.bindings, action) then pcall(input.bind, action, bindings, player ~= 0 and player or nil) end
    end
  end
end

return settings

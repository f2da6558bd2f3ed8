-- ui.options: checks what the game asks for, and pushes the scene. It runs inside the game.
local options = {}

---@class MenuOptions
---@field theme table?
---@field background string?
---@field actions string[]?
---@field buses string[]?
---@field latency boolean?
---@field labels table<string, string>?

local TYPES = {
  theme = "table", background = "string", actions = "table", buses = "table", latency = "boolean", labels = "table",
}

local WORDS = {
  "options", "volume", "latency", "fullscreen", "controls", "player", "keyboard", "pad", "press_key", "press_button",
  "reset", "back",
}

---@param name any
---@return boolean
local function can_label(name)
  for _, word in ipairs(WORDS) do
    if word == name then return true end
  end
  return pcall(input.bindings, name) or (pcall(audio.bus_volume, name))
end

--- Tries each option on the engine, which has the best words for what is wrong with it.
---@param given MenuOptions
local function check(given)
  for key, value in pairs(given) do
    if type(value) ~= TYPES[key] then error(("%s must be a %s, got a %s"):format(key, TYPES[key], type(value))) end
  end
  for name, words in pairs(given.labels or {}) do
    if type(words) ~= "string" then error(("labels.%s must be a string, got a %s"):format(name, type(words))) end
    if not can_label(name) then
      error(("labels.%s is no action, bus or word of the menu; those are %s"):format(name, table.concat(WORDS, ", ")))
    end
  end
  for _, key in ipairs({ "actions", "buses" }) do
    for i, name in ipairs(given[key] or {}) do
      if type(name) ~= "string" then error(("%s[%d] must be a name, got a %s"):format(key, i, type(name))) end
    end
  end
  for _, action in ipairs(given.actions or {}) do
    input.bindings(action)
  end
  for _, bus in ipairs(given.buses or {}) do
    audio.bus_volume(bus)
  end
  local digits = (given.background or "#000"):match("^#(%x+)$") or ""
  if #digits ~= 3 and #digits ~= 6 and #digits ~= 8 then
    error(('background must be a colour such as "#102030c0", got "%s"'):format(given.background))
  end
  world.spawn({ ui_theme = given.theme }):destroy()
end

---@param given MenuOptions?
---@param players integer 1 unless game.json lists them.
---@return string? fault
function options.open(given, players)
  given = given or {}
  local ok, fault = pcall(check, given)
  if not ok then return "the options menu: " .. tostring(fault):gsub("^builtin:[%w_.]+:%d+: ", "") end
  local menu = { players = players }
  for key, value in pairs(given) do
    menu[key] = value
  end
  scene.push({
    background = given.background or "#000000a0",
    entities = { {
      name = "options",
      widget = { layout = "free", fill_x = true, fill_y = true },
      ui_theme = given.theme or {},
      scripts = { "builtin:options_menu.lua" },
      properties = { _menu = menu },
    } },
  })
end

return options
